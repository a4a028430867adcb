package io.github.bigtableorm.sample;

import org.springframework.http.HttpStatus;
import org.springframework.web.server.ResponseStatusException;

final class NoSuchDeviceException extends ResponseStatusException {

    NoSuchDeviceException(String id) {
        super(HttpStatus.NOT_FOUND, "There is no device '" + id + "'.");
    }
}
