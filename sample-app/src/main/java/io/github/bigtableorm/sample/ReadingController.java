package io.github.bigtableorm.sample;

import io.github.bigtableorm.query.ScrollPositions;
import jakarta.validation.Valid;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotNull;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.data.domain.Limit;
import org.springframework.data.domain.Window;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/devices/{id}/readings")
class ReadingController {

    private final Devices devices;
    private final Readings readings;

    /** With no time, the reading is from now. */
    record ReadingForm(
            @Nullable Instant at,
            @NotNull @DecimalMin("-273.15") Double celsius,
            @Nullable String note) {}

    /** Pass {@code next} as the cursor to go on. It is null on the last page. */
    record Page(List<Reading> readings, @Nullable String next) {}

    ReadingController(Devices devices, Readings readings) {
        this.devices = devices;
        this.readings = readings;
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    Reading add(@PathVariable String id, @Valid @RequestBody ReadingForm form) {
        if (!devices.existsById(id)) {
            throw new NoSuchDeviceException(id);
        }
        Instant at = Objects.requireNonNullElseGet(form.at(), Instant::now);
        return readings.insert(new Reading(new ReadingKey(id, at), form.celsius(), form.note()));
    }

    @GetMapping
    Page newestFirst(
            @PathVariable String id,
            @RequestParam(defaultValue = "0001-01-01T00:00:00Z") Instant from,
            @RequestParam(defaultValue = "9999-12-31T23:59:59Z") Instant to,
            @RequestParam(required = false) @Nullable String cursor,
            @RequestParam(defaultValue = "20") @Min(1) @Max(1000) int limit) {
        Window<Reading> window =
                readings.findByKeyDeviceAndKeyAtBetween(id, from, to, ScrollPositions.decode(cursor), Limit.of(limit));
        return new Page(
                window.getContent(),
                window.hasNext() ? ScrollPositions.encode(window.positionAt(window.size() - 1)) : null);
    }
}
