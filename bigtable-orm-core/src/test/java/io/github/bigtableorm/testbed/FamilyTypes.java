package io.github.bigtableorm.testbed;

import com.google.api.gax.rpc.NotFoundException;
import com.google.bigtable.admin.v2.ColumnFamily;
import com.google.bigtable.v2.Mutation;
import com.google.bigtable.v2.ReadModifyWriteRule;
import io.grpc.Context;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Knows which families are aggregates. The service refuses a write of the wrong kind, and the emulator takes it. */
final class FamilyTypes {

    private final Map<String, Map<String, ColumnFamily>> tables = new ConcurrentHashMap<>();

    boolean acceptMutations(String table, List<Mutation> mutations) {
        return mutations.stream().allMatch(mutation -> switch (mutation.getMutationCase()) {
            case SET_CELL -> fits(table, mutation.getSetCell().getFamilyName(), false);
            case ADD_TO_CELL -> fits(table, mutation.getAddToCell().getFamilyName(), true);
            case MERGE_TO_CELL -> fits(table, mutation.getMergeToCell().getFamilyName(), true);
            default -> true;
        });
    }

    boolean acceptRules(String table, List<ReadModifyWriteRule> rules) {
        return rules.stream().allMatch(rule -> fits(table, rule.getFamilyName(), false));
    }

    /** A table or family that is missing is left for the emulator to report. */
    private boolean fits(String table, String name, boolean aggregate) {
        ColumnFamily family = tables.getOrDefault(table, Map.of()).get(name);
        if (family == null) {
            // A family cannot change its type, but one may have been added since the last look.
            Map<String, ColumnFamily> families = describe(table);
            tables.put(table, families);
            family = families.get(name);
        }
        return family == null || family.getValueType().hasAggregateType() == aggregate;
    }

    private static Map<String, ColumnFamily> describe(String table) {
        // The look-up serves later calls too, so it does not share this caller's deadline.
        Context caller = Context.ROOT.attach();
        try {
            return Emulator.admin().getTable(table).getColumnFamiliesMap();
        } catch (NotFoundException e) {
            return Map.of();
        } finally {
            Context.ROOT.detach(caller);
        }
    }
}
