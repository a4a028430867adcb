package io.github.bigtableorm.sample;

import com.google.api.gax.rpc.ApiException;
import io.github.bigtableorm.engine.OutcomeUnknownException;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.DuplicateKeyException;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.servlet.mvc.method.annotation.ResponseEntityExceptionHandler;

/** Gives the repositories' exceptions their HTTP status. */
@RestControllerAdvice
class ApiErrors extends ResponseEntityExceptionHandler {

    @ExceptionHandler(DuplicateKeyException.class)
    ProblemDetail duplicate() {
        return ProblemDetail.forStatusAndDetail(HttpStatus.CONFLICT, "The device already has a reading at that time.");
    }

    @ExceptionHandler
    ProblemDetail inDoubt(OutcomeUnknownException failure) {
        logger.warn("A write got no clear answer", failure);
        return ProblemDetail.forStatusAndDetail(
                HttpStatus.GATEWAY_TIMEOUT, "The change may or may not have been made. Read the device to find out.");
    }

    @ExceptionHandler(OptimisticLockingFailureException.class)
    ProblemDetail conflict() {
        return ProblemDetail.forStatusAndDetail(
                HttpStatus.CONFLICT,
                "The device is not at that version. Read it again, and send the version that it has.");
    }

    @ExceptionHandler
    ProblemDetail refused(InvalidDataAccessApiUsageException refusal) {
        // What Bigtable itself turns down, such as a write on the wrong app profile, is not the caller's fault.
        if (refusal.getCause() instanceof ApiException) {
            throw refusal;
        }
        return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, refusal.getMessage());
    }

    @ExceptionHandler({TransientDataAccessException.class, DataAccessResourceFailureException.class})
    ProblemDetail unavailable(DataAccessException failure) {
        logger.warn("Bigtable is not available", failure);
        return ProblemDetail.forStatus(HttpStatus.SERVICE_UNAVAILABLE);
    }
}
