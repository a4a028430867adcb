package io.github.bigtableorm.schema;

import com.google.api.gax.rpc.ApiException;
import com.google.api.gax.rpc.InvalidArgumentException;
import com.google.api.gax.rpc.NotFoundException;
import com.google.api.gax.rpc.PermissionDeniedException;
import com.google.api.gax.rpc.UnauthenticatedException;
import com.google.bigtable.admin.v2.ColumnFamily;
import com.google.bigtable.admin.v2.CreateTableRequest;
import com.google.bigtable.admin.v2.InstanceName;
import com.google.bigtable.admin.v2.ModifyColumnFamiliesRequest.Modification;
import com.google.bigtable.admin.v2.TableName;
import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClientV2;
import com.google.common.collect.Maps;
import com.google.common.util.concurrent.Uninterruptibles;
import io.github.bigtableorm.internal.model.EntityModel;
import io.github.bigtableorm.mapping.EntityLayout;
import io.github.bigtableorm.schema.SchemaReport.Finding;
import io.github.bigtableorm.schema.SchemaReport.Kind;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.PermissionDeniedDataAccessException;

/** Checks and creates the tables and families of entities, through the admin API. */
public final class SchemaManager {

    private static final Log LOG = LogFactory.getLog(SchemaManager.class);
    private static final int MAX_ATTEMPTS = 8;

    private final BigtableTableAdminClientV2 admin;
    private final String project;
    private final String instance;

    /** The admin client stays yours to close. */
    public SchemaManager(BigtableTableAdminClientV2 admin, String project, String instance) {
        this.admin = admin;
        this.project = project;
        this.instance = instance;
    }

    /** Finds every difference, and changes nothing. */
    public SchemaReport inspect(Collection<? extends EntityLayout<?>> layouts) {
        List<Finding> findings = new ArrayList<>();
        needed(layouts).forEach((table, families) -> compare(table, families, findings));
        return new SchemaReport(findings);
    }

    /**
     * Logs harmless differences in retention.
     *
     * @throws SchemaMismatchException with all differences, if anything is missing or would lose data
     */
    public void validate(Collection<? extends EntityLayout<?>> layouts) {
        SchemaReport report = inspect(layouts);
        if (!report.isUsable()) {
            throw new SchemaMismatchException(report);
        } else if (!report.findings().isEmpty()) {
            LOG.warn(report);
        }
    }

    /** Adds the tables and families that are missing, and then validates. Several instances may do so at once. */
    public void create(Collection<? extends EntityLayout<?>> layouts) {
        needed(layouts).forEach(this::create);
        validate(layouts);
    }

    private static Map<String, Map<String, FamilySchema>> needed(Collection<? extends EntityLayout<?>> layouts) {
        Map<String, Map<String, FamilySchema>> tables = new TreeMap<>();
        for (EntityLayout<?> layout : layouts) {
            Map<String, FamilySchema> families = tables.computeIfAbsent(layout.table(), table -> new TreeMap<>());
            EntityModel.of(layout)
                    .columns()
                    .families()
                    .forEach(family -> families.merge(family.name(), new FamilySchema(family), FamilySchema::merge));
        }
        return tables;
    }

    private void compare(String table, Map<String, FamilySchema> families, List<Finding> findings) {
        String cbt = "cbt -project " + project + " -instance " + instance + " ";
        Map<String, ColumnFamily> existing = existing(table);
        if (existing == null) {
            findings.add(
                    new Finding(Kind.MISSING, "Table '" + table + "' does not exist.", cbt + "createtable " + table));
        }
        families.forEach((name, family) -> {
            ColumnFamily actual = existing == null ? null : existing.get(name);
            String subject = "Family '" + name + "' of table '" + table + "' ";
            String difference = actual == null ? null : family.differenceFrom(actual);
            if (actual == null) {
                findings.add(new Finding(
                        Kind.MISSING,
                        subject + "does not exist.",
                        cbt + "createfamily " + table + " \"" + family.toCbt() + "\""));
            } else if (difference != null) {
                findings.add(new Finding(
                        family.isUnsafe(actual) ? Kind.UNSAFE : Kind.DIFFERENT,
                        subject + difference + ".",
                        family.hasOtherType(actual)
                                ? "A family's type cannot change: map another family."
                                : "Declare what it keeps with @Family, or run: " + cbt + "setgcpolicy " + table + " "
                                        + name + " " + family.policy()));
            }
        });
    }

    /** Null if the table does not exist. */
    private @Nullable Map<String, ColumnFamily> existing(String table) {
        try {
            return admin.getTable(TableName.of(project, instance, table)).getColumnFamiliesMap();
        } catch (NotFoundException e) {
            return null;
        } catch (ApiException e) {
            throw failure("read", table, e);
        }
    }

    private void create(String table, Map<String, FamilySchema> families) {
        for (int attempt = 1; ; attempt++) {
            try {
                addMissing(table, families);
                return;
            } catch (ApiException e) {
                if (attempt == MAX_ATTEMPTS
                        || isDenied(e)
                        || e instanceof InvalidArgumentException
                        || e instanceof NotFoundException) {
                    throw failure("create", table, e);
                }
                // Another instance got there first, or is still at it: look again.
                Uninterruptibles.sleepUninterruptibly(
                        Duration.ofMillis(ThreadLocalRandom.current().nextLong(25L << attempt)));
            }
        }
    }

    private void addMissing(String table, Map<String, FamilySchema> families) {
        Map<String, ColumnFamily> existing = existing(table);
        Map<String, ColumnFamily> missing = Maps.transformValues(
                Maps.filterKeys(families, name -> existing == null || !existing.containsKey(name)),
                FamilySchema::toProto);
        if (existing == null) {
            CreateTableRequest.Builder request = CreateTableRequest.newBuilder()
                    .setParent(InstanceName.format(project, instance))
                    .setTableId(table);
            request.getTableBuilder().putAllColumnFamilies(missing);
            admin.createTable(request.build());
        } else if (!missing.isEmpty()) {
            admin.modifyColumnFamilies(
                    TableName.of(project, instance, table),
                    missing.entrySet().stream()
                            .map(family -> Modification.newBuilder()
                                    .setId(family.getKey())
                                    .setCreate(family.getValue())
                                    .build())
                            .toList());
        }
        if (!missing.isEmpty()) {
            LOG.info("Created families " + missing.keySet() + " of table '" + table + "'");
        }
    }

    private static boolean isDenied(ApiException error) {
        return error instanceof PermissionDeniedException || error instanceof UnauthenticatedException;
    }

    private DataAccessException failure(String verb, String table, ApiException error) {
        String message = "Cannot %s the schema of table '%s' in %s (%s). "
                .formatted(verb, table, InstanceName.format(project, instance), error.getMessage());
        return isDenied(error)
                ? new PermissionDeniedDataAccessException(
                        message + "Grant the rights to administer tables, or set bigtable.schema.action=none.", error)
                : new DataAccessResourceFailureException(
                        message + "Check the project, the instance and the connection.", error);
    }
}
