package io.github.bigtableorm.sample;

import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.query.Update;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Positive;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

@RestController
@RequestMapping("/devices/{id}")
class DeviceController {

    private final Devices devices;
    private final Readings readings;

    /** With no version it creates the device, and with one it replaces that version. */
    record DeviceForm(
            @Positive @Nullable Long version,
            @NotBlank String owner,
            @Nullable Map<@NotBlank String, @NotNull String> tags) {}

    DeviceController(Devices devices, Readings readings) {
        this.devices = devices;
        this.readings = readings;
    }

    @GetMapping
    Device read(@PathVariable String id) {
        return devices.findById(id).orElseThrow(() -> new NoSuchDeviceException(id));
    }

    @PutMapping
    ResponseEntity<Device> save(@PathVariable String id, @Valid @RequestBody DeviceForm form) {
        // A save leaves an empty Versioned and a counter as they are stored, so the answer is read afresh.
        Map<String, String> tags = Objects.requireNonNullElse(form.tags(), Map.of());
        devices.save(new Device(id, form.version(), form.owner(), Versioned.empty(), 0, tags));
        return ResponseEntity.status(form.version() == null ? HttpStatus.CREATED : HttpStatus.OK)
                .body(read(id));
    }

    @DeleteMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void delete(@PathVariable String id) {
        readings.deleteByKeyDevice(id);
        devices.deleteById(id);
    }

    @GetMapping("/firmware")
    List<Versioned<String>> firmwareHistory(@PathVariable String id) {
        requireDevice(id);
        return devices.findHistory(id, Device::firmware);
    }

    @PostMapping("/firmware")
    Device installFirmware(@PathVariable String id, @RequestBody Versioned<String> firmware) {
        if (!StringUtils.hasText(firmware.value())) {
            throw new ResponseStatusException(HttpStatus.BAD_REQUEST, "The firmware needs a value.");
        }
        if (!devices.update(id, Update.of(Device.class).set(Device::firmware, firmware))) {
            throw new NoSuchDeviceException(id);
        }
        return read(id);
    }

    @PostMapping("/reboots")
    Map<String, Long> reboot(@PathVariable String id) {
        requireDevice(id);
        return Map.of("reboots", devices.increment(id, Device::reboots, 1));
    }

    private void requireDevice(String id) {
        if (!devices.existsById(id)) {
            throw new NoSuchDeviceException(id);
        }
    }
}
