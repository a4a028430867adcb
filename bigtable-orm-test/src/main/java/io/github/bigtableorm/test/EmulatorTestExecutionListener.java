package io.github.bigtableorm.test;

import com.google.cloud.bigtable.admin.v2.BigtableTableAdminClientV2;
import io.github.bigtableorm.engine.BigtableEngine;
import org.springframework.context.ApplicationContext;
import org.springframework.test.context.TestContext;
import org.springframework.test.context.support.AbstractTestExecutionListener;

/** Empties the context's tables before each test method. */
final class EmulatorTestExecutionListener extends AbstractTestExecutionListener {

    /** Where Spring runs its SQL scripts. */
    @Override
    public int getOrder() {
        return 5000;
    }

    @Override
    public void beforeTestMethod(TestContext test) {
        if (!EmulatorContextCustomizerFactory.appliesTo(test.getTestClass())) {
            return;
        }
        ApplicationContext context = test.getApplicationContext();
        context.getBean(EmulatorInstances.class)
                .reset(
                        context.getBeansOfType(BigtableEngine.class).values(),
                        context.getBean(BigtableTableAdminClientV2.class));
    }
}
