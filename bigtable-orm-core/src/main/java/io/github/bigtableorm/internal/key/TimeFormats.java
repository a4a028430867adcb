package io.github.bigtableorm.internal.key;

import static io.github.bigtableorm.internal.key.NumberFormats.readDigits;
import static io.github.bigtableorm.internal.key.NumberFormats.writeDigits;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.bigtableorm.internal.key.PartFormat.Order;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.springframework.util.Assert;

/** The forms of dates and times in template keys. */
final class TimeFormats {

    private static final String ISO_SHAPE = "0000-00-00T00:00:00.000000000Z";

    /** Numeric fields from the year down with none skipped, which is when text order is time order. */
    private static final Pattern SORTABLE = Pattern.compile("(yyyy|uuuu)(MM(dd(HH(mm(ss(S+)?)?)?)?)?)?");

    private static final Pattern LITERALS = Pattern.compile("'[^']*'|[^A-Za-z]");

    private static final Map<Class<?>, Conversion> CONVERSIONS = Map.of(
            Instant.class, new Conversion((value, zone) -> ((Instant) value).atZone(zone), ZonedDateTime::toInstant),
            LocalDateTime.class,
                    new Conversion(
                            (value, zone) -> ((LocalDateTime) value).atZone(zone), ZonedDateTime::toLocalDateTime),
            LocalDate.class,
                    new Conversion((value, zone) -> ((LocalDate) value).atStartOfDay(zone), ZonedDateTime::toLocalDate),
            YearMonth.class,
                    new Conversion((value, zone) -> ((YearMonth) value).atDay(1).atStartOfDay(zone), YearMonth::from));

    private record Conversion(BiFunction<Object, ZoneId, ZonedDateTime> to, Function<ZonedDateTime, Object> from) {}

    /** Written out because it is parsed for every row of a time series, where a formatter would dominate. */
    static final PartFormat INSTANT = PartFormat.of(
            TimeFormats::writeInstant,
            TimeFormats::readInstant,
            ISO_SHAPE.length(),
            NumberFormats.DIGITS + ISO_SHAPE,
            Order.ASCENDING);

    private TimeFormats() {}

    private static byte[] writeInstant(Object value) {
        Instant instant = (Instant) value;
        LocalDateTime time = LocalDateTime.ofEpochSecond(instant.getEpochSecond(), instant.getNano(), ZoneOffset.UTC);
        Assert.isTrue(time.getYear() >= 0 && time.getYear() <= 9999, "only the years 0 to 9999 fit.");
        byte[] bytes = ISO_SHAPE.getBytes(US_ASCII);
        writeDigits(bytes, 0, 4, time.getYear());
        writeDigits(bytes, 5, 2, time.getMonthValue());
        writeDigits(bytes, 8, 2, time.getDayOfMonth());
        writeDigits(bytes, 11, 2, time.getHour());
        writeDigits(bytes, 14, 2, time.getMinute());
        writeDigits(bytes, 17, 2, time.getSecond());
        writeDigits(bytes, 20, 9, time.getNano());
        return bytes;
    }

    private static Instant readInstant(byte[] bytes) {
        return LocalDateTime.of(
                        (int) readDigits(bytes, 0, 4),
                        (int) readDigits(bytes, 5, 2),
                        (int) readDigits(bytes, 8, 2),
                        (int) readDigits(bytes, 11, 2),
                        (int) readDigits(bytes, 14, 2),
                        (int) readDigits(bytes, 17, 2),
                        (int) readDigits(bytes, 20, 9))
                .toInstant(ZoneOffset.UTC);
    }

    /** A form of numbers applied to an Instant's epoch milliseconds. */
    static PartFormat epochMillis(PartFormat number) {
        return number.via(value -> ((Instant) value).toEpochMilli(), millis -> Instant.ofEpochMilli((Long) millis))
                .truncating();
    }

    static PartFormat pattern(Class<?> type, String pattern, ZoneId declaredZone) {
        Conversion conversion = CONVERSIONS.get(type);
        Assert.notNull(conversion, "a pattern needs an Instant, LocalDateTime, LocalDate or YearMonth.");
        ZoneId zone = type == Instant.class ? declaredZone : ZoneOffset.UTC;
        DateTimeFormatter formatter = DateTimeFormatter.ofPattern(pattern, Locale.ROOT);
        String fields = LITERALS.matcher(pattern).replaceAll("");

        // Samples with short and long fields, month names and day names show whether the width varies.
        ZonedDateTime early = ZonedDateTime.of(2001, 5, 4, 3, 2, 1, 0, zone);
        ZonedDateTime late = ZonedDateTime.of(2023, 12, 27, 22, 58, 59, 999_999_999, zone);
        int length = formatter.format(late).getBytes(UTF_8).length;
        int width = formatter.format(early).getBytes(UTF_8).length == length ? length : 0;
        try {
            ZonedDateTime parsed = parse(formatter, formatter.format(late), zone);
            Assert.isTrue(
                    formatter
                                    .format(conversion.to.apply(conversion.from.apply(parsed), zone))
                                    .equals(formatter.format(parsed))
                            && formatter.format(parsed).equals(formatter.format(late)),
                    "pattern \"" + pattern + "\" does not read back as it is written. Use fields that the type has,"
                            + " from the year down.");
        } catch (DateTimeException e) {
            throw new IllegalArgumentException(
                    "pattern \"" + pattern + "\" cannot be read back. Use fields from the year down.", e);
        }

        boolean showsHour = fields.matches(".*[HhKk].*");
        boolean sortable = SORTABLE.matcher(fields).matches();
        PartFormat format = PartFormat.of(
                        value -> {
                            ZonedDateTime time = conversion.to.apply(value, zone);
                            Assert.isTrue(
                                    time.getYear() >= 1 && time.getYear() <= 9999, "only the years 1 to 9999 fit.");
                            Assert.isTrue(
                                    !fields.contains("yy") || fields.contains("yyyy") || time.getYear() / 100 == 20,
                                    "a two-digit year holds only 2000 to 2099.");
                            Assert.isTrue(
                                    !showsHour || time.equals(time.withEarlierOffsetAtOverlap()),
                                    "that local time occurs twice as the clocks go back. Use a fixed offset as zone.");
                            return formatter.format(time).getBytes(UTF_8);
                        },
                        bytes -> conversion.from.apply(parse(formatter, new String(bytes, UTF_8), zone)),
                        width,
                        sortable ? NumberFormats.DIGITS + formatter.format(late) : null,
                        sortable ? Order.ASCENDING : Order.NONE)
                .truncating();
        return width > 0 ? TextFormats.exactly(width, format) : format;
    }

    private static ZonedDateTime parse(DateTimeFormatter formatter, String text, ZoneId zone) {
        TemporalAccessor parsed = formatter.parse(text);
        LocalDate date = parsed.query(TemporalQueries.localDate());
        if (date == null) {
            int month = parsed.isSupported(ChronoField.MONTH_OF_YEAR) ? parsed.get(ChronoField.MONTH_OF_YEAR) : 1;
            date = LocalDate.of(parsed.get(ChronoField.YEAR), month, 1);
        }
        LocalTime time = parsed.query(TemporalQueries.localTime());
        return time == null ? date.atStartOfDay(zone) : date.atTime(time).atZone(zone);
    }
}
