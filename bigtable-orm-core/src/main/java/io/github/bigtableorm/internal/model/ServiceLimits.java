package io.github.bigtableorm.internal.model;

import java.util.regex.Pattern;

/** The limits of the service, which neither its client nor its emulator checks. */
public final class ServiceLimits {

    public static final int KEY_BYTES = 4 * 1024;
    public static final int QUALIFIER_BYTES = 16 * 1024;
    public static final int CELL_BYTES = 100 * 1024 * 1024;
    public static final int WRITE_BYTES = 200 * 1024 * 1024;
    public static final int MUTATIONS = 100_000;
    public static final int FILTER_BYTES = 20 * 1024;
    public static final int READ_REQUEST_BYTES = 512 * 1024;

    static final Pattern TABLE_NAME = Pattern.compile("[_a-zA-Z0-9][-_.a-zA-Z0-9]{0,49}");
    static final Pattern FAMILY_NAME = Pattern.compile("[-_.a-zA-Z0-9]{1,64}");

    private ServiceLimits() {}
}
