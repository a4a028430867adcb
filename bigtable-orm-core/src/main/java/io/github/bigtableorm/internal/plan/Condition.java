package io.github.bigtableorm.internal.plan;

import io.github.bigtableorm.internal.model.Slot;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Criteria bound to an entity.
 *
 * @param test decides on decoded values
 * @param slots the slots that the test reads
 * @param equalities the values that slots must equal, among the conditions that every match meets
 * @param onlyEqualities whether there is nothing to it but those
 */
public record Condition(
        Predicate<Candidate> test, Set<Slot> slots, Map<Slot, Object> equalities, boolean onlyEqualities) {}
