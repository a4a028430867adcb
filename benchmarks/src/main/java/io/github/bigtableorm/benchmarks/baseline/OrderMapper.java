package io.github.bigtableorm.benchmarks.baseline;

import com.google.cloud.bigtable.data.v2.models.Mutation;
import com.google.cloud.bigtable.data.v2.models.Row;
import com.google.cloud.bigtable.data.v2.models.RowCell;
import com.google.protobuf.ByteString;
import io.github.bigtableorm.benchmarks.model.Order;

/** The ten-column entity, by hand. */
public final class OrderMapper implements RowMapper<Order> {

    private static final String PREFIX = "order#";
    private static final Json<Order.Status> STATUS_JSON = new Json<>(Order.Status.class);

    private static final ByteString CUSTOMER = ByteString.copyFromUtf8("customer");
    private static final ByteString EMAIL = ByteString.copyFromUtf8("email");
    private static final ByteString CITY = ByteString.copyFromUtf8("city");
    private static final ByteString NOTE = ByteString.copyFromUtf8("note");
    private static final ByteString STATUS = ByteString.copyFromUtf8("status");
    private static final ByteString QUANTITY = ByteString.copyFromUtf8("quantity");
    private static final ByteString TOTAL_CENTS = ByteString.copyFromUtf8("totalCents");
    private static final ByteString PLACED_AT = ByteString.copyFromUtf8("placedAt");
    private static final ByteString WEIGHT = ByteString.copyFromUtf8("weight");
    private static final ByteString PAID = ByteString.copyFromUtf8("paid");

    @Override
    public String table() {
        return "orders";
    }

    @Override
    public String key(String id) {
        return PREFIX + id;
    }

    @Override
    public String id(Order order) {
        return order.id();
    }

    @Override
    public Order read(Row row) {
        String customer = "";
        String email = "";
        String city = "";
        String note = "";
        Order.Status status = Order.Status.PLACED;
        int quantity = 0;
        long totalCents = 0;
        long placedAt = 0;
        double weight = 0;
        boolean paid = false;
        for (RowCell cell : row.getCells()) {
            ByteString value = cell.getValue();
            switch (cell.getQualifier().toStringUtf8()) {
                case "customer" -> customer = Json.STRING.read(value);
                case "email" -> email = Json.STRING.read(value);
                case "city" -> city = Json.STRING.read(value);
                case "note" -> note = Json.STRING.read(value);
                case "status" -> status = STATUS_JSON.read(value);
                case "quantity" -> quantity = Json.INT.read(value);
                case "totalCents" -> totalCents = Json.LONG.read(value);
                case "placedAt" -> placedAt = Json.LONG.read(value);
                case "weight" -> weight = Json.DOUBLE.read(value);
                case "paid" -> paid = Json.BOOLEAN.read(value);
                default -> {}
            }
        }
        String id = row.getKey().toStringUtf8().substring(PREFIX.length());
        return new Order(id, customer, email, city, note, status, quantity, totalCents, placedAt, weight, paid);
    }

    @Override
    public Mutation write(Order order, long micros) {
        return Mutation.create()
                .setCell(FAMILY, CUSTOMER, micros, Json.STRING.write(order.customer()))
                .setCell(FAMILY, EMAIL, micros, Json.STRING.write(order.email()))
                .setCell(FAMILY, CITY, micros, Json.STRING.write(order.city()))
                .setCell(FAMILY, NOTE, micros, Json.STRING.write(order.note()))
                .setCell(FAMILY, STATUS, micros, STATUS_JSON.write(order.status()))
                .setCell(FAMILY, QUANTITY, micros, Json.INT.write(order.quantity()))
                .setCell(FAMILY, TOTAL_CENTS, micros, Json.LONG.write(order.totalCents()))
                .setCell(FAMILY, PLACED_AT, micros, Json.LONG.write(order.placedAt()))
                .setCell(FAMILY, WEIGHT, micros, Json.DOUBLE.write(order.weight()))
                .setCell(FAMILY, PAID, micros, Json.BOOLEAN.write(order.paid()));
    }
}
