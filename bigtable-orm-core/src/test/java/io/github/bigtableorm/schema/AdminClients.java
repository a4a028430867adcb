package io.github.bigtableorm.schema;

import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClient;
import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClientV2;
import com.google.cloud.bigtable.admin.v2.BigtableTableAdminSettings;
import java.io.IOException;

final class AdminClients {

    private AdminClients() {}

    /** For a server on this machine. The caller closes it. */
    static BigtableTableAdminClientV2 at(int port) throws IOException {
        return BigtableTableAdminClient.create(BigtableTableAdminSettings.newBuilderForEmulator("127.0.0.1", port)
                        .setProjectId("p")
                        .setInstanceId("i")
                        .build())
                .getBaseClient();
    }
}
