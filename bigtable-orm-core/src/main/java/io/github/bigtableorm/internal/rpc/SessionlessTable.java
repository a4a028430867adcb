package io.github.bigtableorm.internal.rpc;

import com.google.cloud.bigtable.data.v2.models.TableId;
import com.google.cloud.bigtable.data.v2.models.TargetId;

/**
 * A table that the client does not write to over its session transport, which serves only the client's own kinds of
 * target. That transport ignores a call's retry settings: it sends a write again after a lost connection or whenever
 * the server suggests it, and so could undo a write that was acknowledged in between.
 */
record SessionlessTable(TableId table) implements TargetId {

    @Override
    public String toResourceName(String projectId, String instanceId) {
        return table.toResourceName(projectId, instanceId);
    }

    @Override
    public boolean scopedForAuthorizedView() {
        return false;
    }

    @Override
    public boolean scopedForMaterializedView() {
        return false;
    }
}
