package io.github.bigtableorm.processor.legacy;

import java.lang.reflect.Array;
import java.util.Date;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.beans.BeanUtils;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;
import org.springframework.util.StringUtils;
import tools.jackson.databind.JsonNode;

/** One row of expected.json, which describes Java values without the JSON mapping that is under test. */
@SuppressWarnings("JavaUtilDate")
record ExpectedRow(JsonNode row) {

    Class<?> entity() {
        return type(getClass().getPackageName() + "." + row.get("entity").asString());
    }

    String table() {
        return row.get("table").asString();
    }

    String rowKey() {
        return row.get("rowKey").asString();
    }

    JsonNode fields() {
        return row.get("fields");
    }

    /** Goes through the generated builder, step by step. */
    Object key() {
        Object step = ReflectionUtils.invokeMethod(ClassUtils.getMethod(entity(), "keyBuilder"), null);
        for (Map.Entry<String, JsonNode> part : row.get("keyComponents").properties()) {
            step = call(step, part.getKey(), value(part.getValue()));
        }
        return call(step, "build");
    }

    static Object property(Object entity, String verb, String name, Object... arguments) {
        return call(entity, verb + StringUtils.capitalize(name), arguments);
    }

    private static Object call(Object target, String name, Object... arguments) {
        return ReflectionUtils.invokeMethod(
                List.of(target.getClass().getMethods()).stream()
                        .filter(method ->
                                method.getName().equals(name) && method.getParameterCount() == arguments.length)
                        .findFirst()
                        .orElseThrow(),
                target,
                arguments);
    }

    static Object value(JsonNode node) {
        if (node.isNull()) {
            return null;
        }
        String name = node.get("type").asString();
        Class<?> type = type(Character.isUpperCase(name.charAt(0)) ? Values.class.getName() + "$" + name : name);
        if (node.has("items")) {
            List<Object> items =
                    node.get("items").valueStream().map(ExpectedRow::value).toList();
            if (!type.isArray()) {
                return items;
            }
            Object array = Array.newInstance(type.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) {
                Array.set(array, i, items.get(i));
            }
            return array;
        } else if (node.has("entries")) {
            Map<Object, Object> map = new LinkedHashMap<>();
            node.get("entries").forEach(entry -> map.put(value(entry.get("key")), value(entry.get("value"))));
            return map;
        } else if (node.has("fields")) {
            DirectFieldAccessor bean = new DirectFieldAccessor(BeanUtils.instantiateClass(type));
            node.get("fields").forEachEntry((field, value) -> bean.setPropertyValue(field, value(value)));
            return bean.getWrappedInstance();
        } else if (node.has("hex")) {
            return HexFormat.of().parseHex(node.get("hex").asString());
        } else if (node.has("epochMillis")) {
            return new Date(node.get("epochMillis").asLong());
        }
        return DefaultConversionService.getSharedInstance()
                .convert(node.get("value").asString(), type);
    }

    private static Class<?> type(String name) {
        return ClassUtils.resolveClassName(name, null);
    }

    @Override
    public String toString() {
        return rowKey();
    }
}
