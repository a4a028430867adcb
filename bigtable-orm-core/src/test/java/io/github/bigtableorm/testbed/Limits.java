package io.github.bigtableorm.testbed;

import com.google.bigtable.v2.CheckAndMutateRowRequest;
import com.google.bigtable.v2.MutateRowRequest;
import com.google.bigtable.v2.MutateRowsRequest;
import com.google.bigtable.v2.Mutation;
import com.google.bigtable.v2.ReadModifyWriteRowRequest;
import com.google.bigtable.v2.ReadModifyWriteRule;
import com.google.bigtable.v2.ReadRowsRequest;
import com.google.bigtable.v2.RowFilter;
import com.google.bigtable.v2.RowRange;
import com.google.bigtable.v2.SampleRowKeysRequest;
import com.google.bigtable.v2.TimestampRange;
import com.google.bigtable.v2.Value;
import com.google.protobuf.ByteString;
import com.google.protobuf.Message;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The rules that the real service applies to a request and the emulator does not. */
final class Limits {

    private static final int KEY_BYTES = 4 << 10;
    private static final int QUALIFIER_BYTES = 16 << 10;
    private static final int VALUE_BYTES = 100 << 20;
    private static final int READ_REQUEST_BYTES = 512 << 10;
    private static final int FILTER_BYTES = 20_480;
    private static final int FILTER_DEPTH = 20;
    private static final int MUTATIONS = 100_000;
    private static final long SERVER_TIME = -1;

    private static final Pattern TABLE =
            Pattern.compile("projects/[^/]+/instances/[^/]+/tables/[_a-zA-Z0-9][-_.a-zA-Z0-9]{0,49}");
    private static final Pattern FAMILY = Pattern.compile("[-_.a-zA-Z0-9]{1,64}");
    private static final Pattern LABEL = Pattern.compile("[a-z0-9-]{1,15}");

    private Limits() {}

    /** Describes the first rule that the request breaks. */
    static Optional<String> violation(Message request) {
        try {
            check(request);
            return Optional.empty();
        } catch (Violation e) {
            return Optional.of(request.getDescriptorForType().getName() + ": " + e.getMessage());
        }
    }

    private static void check(Message request) {
        if (request instanceof ReadRowsRequest read) {
            readRows(read);
        } else if (request instanceof MutateRowRequest write) {
            table(write.getTableName());
            key(write.getRowKey());
            mutations(write.getMutationsList(), 1);
        } else if (request instanceof MutateRowsRequest batch) {
            mutateRows(batch);
        } else if (request instanceof CheckAndMutateRowRequest conditional) {
            checkAndMutate(conditional);
        } else if (request instanceof ReadModifyWriteRowRequest modify) {
            readModifyWrite(modify);
        } else if (request instanceof SampleRowKeysRequest sample) {
            table(sample.getTableName());
        }
    }

    private static void readRows(ReadRowsRequest request) {
        table(request.getTableName());
        within("request size", request.getSerializedSize(), 0, READ_REQUEST_BYTES);
        request.getRows().getRowKeysList().forEach(Limits::key);
        request.getRows().getRowRangesList().forEach(Limits::rowRange);
        filter(request.getFilter());
    }

    private static void mutateRows(MutateRowsRequest request) {
        table(request.getTableName());
        long total = 0;
        for (MutateRowsRequest.Entry entry : request.getEntriesList()) {
            key(entry.getRowKey());
            mutations(entry.getMutationsList(), 1);
            total += entry.getMutationsCount();
        }
        within("mutation count of the batch", total, 1, MUTATIONS);
    }

    private static void checkAndMutate(CheckAndMutateRowRequest request) {
        table(request.getTableName());
        key(request.getRowKey());
        filter(request.getPredicateFilter());
        mutations(request.getTrueMutationsList(), 0);
        mutations(request.getFalseMutationsList(), request.getTrueMutationsCount() == 0 ? 1 : 0);
    }

    private static void readModifyWrite(ReadModifyWriteRowRequest request) {
        table(request.getTableName());
        key(request.getRowKey());
        within("rule count", request.getRulesCount(), 1, MUTATIONS);
        for (ReadModifyWriteRule rule : request.getRulesList()) {
            column(rule.getFamilyName(), rule.getColumnQualifier());
            value(rule.getAppendValue());
        }
    }

    private static void rowRange(RowRange range) {
        ByteString start = range.hasStartKeyOpen() ? range.getStartKeyOpen() : range.getStartKeyClosed();
        ByteString end = range.hasEndKeyOpen() ? range.getEndKeyOpen() : range.getEndKeyClosed();
        // Unlike a key, a bound may be empty: that side is then unbounded.
        within("row range start size", start.size(), 0, KEY_BYTES);
        within("row range end size", end.size(), 0, KEY_BYTES);
        if (!end.isEmpty() && ByteString.unsignedLexicographicalComparator().compare(start, end) >= 0) {
            throw new Violation("row range start is not below its end");
        }
    }

    private static void mutations(List<Mutation> mutations, int fewest) {
        within("mutation count", mutations.size(), fewest, MUTATIONS);
        mutations.forEach(Limits::mutation);
    }

    private static void mutation(Mutation mutation) {
        switch (mutation.getMutationCase()) {
            case SET_CELL -> {
                Mutation.SetCell set = mutation.getSetCell();
                column(set.getFamilyName(), set.getColumnQualifier());
                value(set.getValue());
                cellTimestamp(set.getTimestampMicros());
            }
            case ADD_TO_CELL -> {
                Mutation.AddToCell add = mutation.getAddToCell();
                aggregate(add.getFamilyName(), add.getColumnQualifier(), add.getTimestamp(), add.getInput());
            }
            case MERGE_TO_CELL -> {
                Mutation.MergeToCell merge = mutation.getMergeToCell();
                aggregate(merge.getFamilyName(), merge.getColumnQualifier(), merge.getTimestamp(), merge.getInput());
            }
            case DELETE_FROM_COLUMN -> {
                Mutation.DeleteFromColumn delete = mutation.getDeleteFromColumn();
                column(delete.getFamilyName(), delete.getColumnQualifier());
                timeRange(delete.getTimeRange());
            }
            case DELETE_FROM_FAMILY -> family(mutation.getDeleteFromFamily().getFamilyName());
            case DELETE_FROM_ROW -> {}
            case MUTATION_NOT_SET -> throw new Violation("mutation has no kind");
        }
    }

    private static void aggregate(String family, Value qualifier, Value timestamp, Value input) {
        column(family, qualifier.getRawValue());
        cellTimestamp(timestamp.getRawTimestampMicros());
        value(input.getRawValue());
    }

    private static void filter(RowFilter filter) {
        within("filter size", filter.getSerializedSize(), 0, FILTER_BYTES);
        filterAt(1, filter);
    }

    private static void filterAt(int depth, RowFilter filter) {
        within("filter depth", depth, 1, FILTER_DEPTH);
        switch (filter.getFilterCase()) {
            case CHAIN -> members("chain", depth, filter.getChain().getFiltersList());
            case INTERLEAVE ->
                members("interleave", depth, filter.getInterleave().getFiltersList());
            case CONDITION -> {
                filterAt(depth + 1, filter.getCondition().getPredicateFilter());
                filterAt(depth + 1, filter.getCondition().getTrueFilter());
                filterAt(depth + 1, filter.getCondition().getFalseFilter());
            }
            case FAMILY_NAME_REGEX_FILTER -> {
                if (filter.getFamilyNameRegexFilter().contains(":")) {
                    throw new Violation("family regex '" + filter.getFamilyNameRegexFilter() + "' has a colon");
                }
            }
            case COLUMN_RANGE_FILTER -> family(filter.getColumnRangeFilter().getFamilyName());
            case TIMESTAMP_RANGE_FILTER -> timeRange(filter.getTimestampRangeFilter());
            case APPLY_LABEL_TRANSFORMER -> name("label", filter.getApplyLabelTransformer(), LABEL);
            default -> {}
        }
    }

    private static void members(String kind, int depth, List<RowFilter> members) {
        if (members.isEmpty()) {
            throw new Violation(kind + " has no member");
        }
        members.forEach(member -> filterAt(depth + 1, member));
    }

    private static void cellTimestamp(long micros) {
        if (micros != SERVER_TIME) {
            wholeMillis("timestamp", micros);
        }
    }

    private static void timeRange(TimestampRange range) {
        wholeMillis("time range start", range.getStartTimestampMicros());
        wholeMillis("time range end", range.getEndTimestampMicros());
    }

    private static void wholeMillis(String what, long micros) {
        if (micros < 0 || micros % 1000 != 0) {
            throw new Violation(what + " " + micros + " is negative or not a multiple of 1000");
        }
    }

    private static void table(String name) {
        // A request to a view names no table, and is left for the emulator to refuse.
        if (!name.isEmpty()) {
            name("table name", name, TABLE);
        }
    }

    private static void key(ByteString key) {
        within("row key size", key.size(), 1, KEY_BYTES);
    }

    private static void column(String family, ByteString qualifier) {
        family(family);
        within("qualifier size", qualifier.size(), 0, QUALIFIER_BYTES);
    }

    private static void family(String family) {
        name("family name", family, FAMILY);
    }

    private static void value(ByteString value) {
        within("value size", value.size(), 0, VALUE_BYTES);
    }

    private static void name(String what, String name, Pattern rule) {
        if (!rule.matcher(name).matches()) {
            throw new Violation(what + " '" + name + "' does not match " + rule);
        }
    }

    private static void within(String what, long actual, long least, long most) {
        if (actual < least || actual > most) {
            throw new Violation(what + " is " + actual + ", outside " + least + " to " + most);
        }
    }

    private static final class Violation extends RuntimeException {
        Violation(String message) {
            super(message);
        }
    }
}
