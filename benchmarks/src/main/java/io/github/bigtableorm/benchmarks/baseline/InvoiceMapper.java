package io.github.bigtableorm.benchmarks.baseline;

import com.google.cloud.bigtable.data.v2.models.Mutation;
import com.google.cloud.bigtable.data.v2.models.Row;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.benchmarks.model.Invoice;

/** The entity with one large JSON cell, by hand. */
public final class InvoiceMapper implements RowMapper<Invoice> {

    private static final String PREFIX = "invoice#";
    private static final ByteString BODY = ByteString.copyFromUtf8("body");
    private static final Json<Invoice.Body> JSON = new Json<>(Invoice.Body.class);

    @Override
    public String table() {
        return "invoices";
    }

    @Override
    public String key(String id) {
        return PREFIX + id;
    }

    @Override
    public String id(Invoice invoice) {
        return invoice.id();
    }

    @Override
    public Invoice read(Row row) {
        return new Invoice(
                row.getKey().toStringUtf8().substring(PREFIX.length()),
                JSON.read(row.getCells(FAMILY, BODY).get(0).getValue()));
    }

    @Override
    public Mutation write(Invoice invoice, long micros) {
        return Mutation.create().setCell(FAMILY, BODY, micros, JSON.write(invoice.body()));
    }
}
