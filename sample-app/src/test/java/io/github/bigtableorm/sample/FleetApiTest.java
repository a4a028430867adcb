package io.github.bigtableorm.sample;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.TableId;
import io.github.bigtableorm.test.AutoConfigureBigtableEmulator;
import io.github.bigtableorm.test.BigtableFixture;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

@SpringBootTest(webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT)
@AutoConfigureBigtableEmulator
@BigtableFixture(value = "/seed/devices.jsonl", entity = Device.class)
@BigtableFixture(value = "/seed/readings.jsonl", entity = Reading.class)
class FleetApiTest {

    private static final HttpClient HTTP = HttpClient.newHttpClient();

    @LocalServerPort
    int port;

    @Test
    void savesReadsAndDeletesADevice() throws Exception {
        call("PUT", "/devices/d1", "{'owner': 'ops', 'tags': {'site': 'oslo'}}", 201);
        call("POST", "/devices/d1/readings", "{'celsius': 20}", 201);
        assertThat(get("/devices/d1").at("/tags/site").asString()).isEqualTo("oslo");
        assertThat(get("/devices/d1/readings").get("readings")).hasSize(1);

        call("DELETE", "/devices/d1", "", 204);
        call("GET", "/devices/d1", "", 404);
        assertThat(get("/devices/d1/readings").get("readings")).isEmpty();
    }

    @Test
    void aStaleUpdateConflictsAndAFreshOneKeepsFirmwareAndReboots() throws Exception {
        JsonNode saved = call("PUT", "/devices/boiler", "{'version': 1, 'owner': 'ops'}", 200);
        assertThat(saved.at("/firmware/value").asString()).isEqualTo("2.4.1");
        assertThat(saved.get("reboots").asInt()).isEqualTo(3);

        call("PUT", "/devices/boiler", "{'version': 1, 'owner': 'late'}", 409);
        call("PUT", "/devices/boiler", "{'owner': 'late'}", 409);
        assertThat(get("/devices/boiler").get("owner").asString()).isEqualTo("ops");
    }

    @Test
    void pagesThroughARangeOfReadingsNewestFirst() throws Exception {
        String range = "/devices/boiler/readings?from=2025-03-01T09:00:00Z&to=2025-03-01T11:00:00Z&limit=2";
        JsonNode first = get(range);
        JsonNode second = get(range + "&cursor=" + first.get("next").asString());

        assertThat(first.findValuesAsString("celsius")).containsExactly("66.0", "78.5");
        assertThat(second.findValuesAsString("celsius")).containsExactly("64.0");
        assertThat(second.get("next").isNull()).isTrue();
    }

    @Test
    void keepsFirmwareHistoryAndCountsReboots() throws Exception {
        call("POST", "/devices/boiler/firmware", "{'value': '2.5.0'}", 200);
        JsonNode history = get("/devices/boiler/firmware");

        assertThat(history.findValuesAsString("value")).containsExactly("2.5.0", "2.4.1");
        assertThat(history.at("/1/timestamp").asString()).isEqualTo("2025-01-15T09:00:00Z");
        assertThat(call("POST", "/devices/boiler/reboots", "", 200)
                        .get("reboots")
                        .asInt())
                .isEqualTo(4);
    }

    @Test
    void anUnknownDeviceIsNotCreatedByTheWay() throws Exception {
        call("POST", "/devices/ghost/reboots", "", 404);
        call("POST", "/devices/ghost/firmware", "{'value': '1'}", 404);
        call("POST", "/devices/ghost/readings", "{'celsius': 1}", 404);
        call("GET", "/devices/ghost", "", 404);
    }

    @Test
    void refusesBadInput() throws Exception {
        call("PUT", "/devices/d1", "{'owner': ' '}", 400);
        call("PUT", "/devices/d1", "{'owner'", 400);
        call("PUT", "/devices/" + "x".repeat(5000), "{'owner': 'ops'}", 400);
        call("POST", "/devices/boiler/firmware", "{}", 400);
        call("POST", "/devices/boiler/firmware", "{'value': '1', 'timestamp': '1960-01-01T00:00:00Z'}", 400);
        call("POST", "/devices/boiler/readings", "{'celsius': -300}", 400);
        call("GET", "/devices/boiler/readings?limit=0", "", 400);
        call("GET", "/devices/boiler/readings?from=yesterday", "", 400);
        assertThat(call("GET", "/devices/boiler/readings?cursor=abc", "", 400)
                        .get("detail")
                        .asString())
                .contains("garbled");
    }

    @Test
    void readsADeviceInTheOldFormat(@Autowired BigtableDataClient client) throws Exception {
        client.mutateRow(RowMutation.create(TableId.of("telemetry"), "device#old")
                .setCell("d", "version", "1")
                .setCell("d", "contact", "\"ops\""));
        assertThat(get("/devices/old").get("owner").asString()).isEqualTo("ops");
    }

    @Test
    void actuatorShowsHealthEntitiesAndTimings() throws Exception {
        get("/devices/boiler");
        assertThat(get("/actuator/health")
                        .at("/components/bigtable/details/tables/telemetry")
                        .asString())
                .isEqualTo("OK");
        assertThat(get("/actuator/bigtable").findValuesAsString("method")).contains("findByKeyDeviceAndKeyAtBetween");
        assertThat(get("/actuator/metrics/bigtable.operation?tag=operation:findById")
                        .at("/measurements/0/value")
                        .asDouble())
                .isPositive();
    }

    private JsonNode get(String path) throws Exception {
        return call("GET", path, "", 200);
    }

    private JsonNode call(String method, String path, String body, int status) throws Exception {
        HttpResponse<String> response = HTTP.send(
                HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                        .header("Content-Type", "application/json")
                        .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode())
                .as("%s %s: %s", method, path, response.body())
                .isEqualTo(status);
        return JsonMapper.shared().readTree(response.body());
    }
}
