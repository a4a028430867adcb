package io.github.bigtableorm.internal.repository;

import io.github.bigtableorm.repository.support.FinderPlan;
import java.lang.reflect.Method;
import java.util.function.Supplier;
import org.springframework.data.projection.ProjectionFactory;
import org.springframework.data.repository.core.RepositoryMetadata;
import org.springframework.data.repository.query.DefaultParameters;
import org.springframework.data.repository.query.QueryMethod;

/** A derived finder as Spring Data's repository information lists it, with its plan. */
public final class BigtableQueryMethod extends QueryMethod {

    private final Supplier<FinderPlan> plan;

    public BigtableQueryMethod(
            Method method, RepositoryMetadata metadata, ProjectionFactory projections, Supplier<FinderPlan> plan) {
        super(method, metadata, projections, DefaultParameters::new);
        this.plan = plan;
    }

    public FinderPlan plan() {
        return plan.get();
    }
}
