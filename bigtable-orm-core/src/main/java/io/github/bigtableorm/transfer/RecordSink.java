package io.github.bigtableorm.transfer;

import java.util.function.Consumer;
import java.util.function.Function;

/** Where the records of an import, a read or a watch go. */
interface RecordSink {

    /** Parses a record to its end, or throws any runtime exception if it is bad. Running the result delivers it. */
    Runnable prepare(RecordParser record, String source, long line);

    /** Returns once all that was delivered is settled. */
    default void flush() {}

    /** Says what became of the records so far. */
    default String progress(long records) {
        return "records read before it: " + records;
    }

    /** Hands each record, converted, to a consumer. */
    static <R> RecordSink of(Function<RecordParser, R> conversion, Consumer<? super R> consumer, Tally tally) {
        return (record, source, line) -> {
            R converted = conversion.apply(record);
            return () -> {
                consumer.accept(converted);
                tally.add(1);
            };
        };
    }
}
