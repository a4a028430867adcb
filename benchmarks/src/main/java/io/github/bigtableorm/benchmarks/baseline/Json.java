package io.github.bigtableorm.benchmarks.baseline;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnsafeByteOperations;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** A reader and a writer for one type, made once from the shared mapper. */
public final class Json<T> {

    private static final JsonMapper MAPPER = JsonMapper.builder().build();

    public static final Json<String> STRING = new Json<>(String.class);
    public static final Json<Integer> INT = new Json<>(Integer.class);
    public static final Json<Long> LONG = new Json<>(Long.class);
    public static final Json<Double> DOUBLE = new Json<>(Double.class);
    public static final Json<Boolean> BOOLEAN = new Json<>(Boolean.class);

    private final ObjectReader reader;
    private final ObjectWriter writer;

    Json(Class<T> type) {
        this.reader = MAPPER.readerFor(type);
        this.writer = MAPPER.writerFor(type);
    }

    public T read(ByteString cell) {
        return reader.readValue(cell.toByteArray());
    }

    public ByteString write(T value) {
        return UnsafeByteOperations.unsafeWrap(writer.writeValueAsBytes(value));
    }
}
