package io.github.bigtableorm.internal.codec;

import com.google.common.collect.ImmutableList;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.springframework.util.ReflectionUtils;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.PropertyName;
import tools.jackson.databind.deser.BeanDeserializerBuilder;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.introspect.AnnotatedMethod;

/**
 * Jackson 2 fills a collection that has only a getter by adding to it. That is right if a field of another name is
 * behind the getter, and fails or doubles the elements if the getter computes it. This leaves the computed ones out.
 */
final class DerivedGetters extends ValueDeserializerModifier {

    @Override
    public BeanDeserializerBuilder updateBuilder(
            DeserializationConfig config, BeanDescription.Supplier bean, BeanDeserializerBuilder builder) {
        List<SettableBeanProperty> properties = ImmutableList.copyOf(builder.getProperties());
        List<Field> unmapped = new ArrayList<>();
        ReflectionUtils.doWithFields(
                bean.getBeanClass(),
                unmapped::add,
                field -> !Modifier.isStatic(field.getModifiers())
                        && !Modifier.isTransient(field.getModifiers())
                        && (Collection.class.isAssignableFrom(field.getType())
                                || Map.class.isAssignableFrom(field.getType()))
                        && !builder.hasProperty(PropertyName.construct(field.getName())));
        for (SettableBeanProperty property : properties) {
            if (unmapped.isEmpty()
                    && property.getMember() instanceof AnnotatedMethod getter
                    && getter.getParameterCount() == 0) {
                builder.removeProperty(property.getFullName());
            }
        }
        return builder;
    }
}
