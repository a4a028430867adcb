package io.github.bigtableorm.benchmarks.measure;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import javax.management.JMException;

/** What this process has used, on all its threads, living and dead. CPU time includes the collector and the compiler. */
record Usage(long cpuNanos, long allocatedBytes) {

    static Usage soFar() {
        try {
            // By name, since the method came in an update of 17 and is not part of that release's API.
            Object allocated = ManagementFactory.getPlatformMBeanServer()
                    .getAttribute(ManagementFactory.getThreadMXBean().getObjectName(), "TotalThreadAllocatedBytes");
            return new Usage(
                    ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                            .getProcessCpuTime(),
                    (Long) allocated);
        } catch (JMException e) {
            throw new IllegalStateException("This JVM cannot total its allocation. Use JDK 17.0.9 or later.", e);
        }
    }

    Usage since(Usage earlier) {
        return new Usage(cpuNanos - earlier.cpuNanos, allocatedBytes - earlier.allocatedBytes);
    }
}
