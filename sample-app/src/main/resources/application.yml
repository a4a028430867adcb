spring.application.name: fleet

# For a real instance, set bigtable.emulator.embedded=false, bigtable.project-id and bigtable.instance-id.
bigtable:
  emulator.embedded: true

# The service has no authentication, so it listens on this machine only.
server.address: 127.0.0.1

management:
  endpoints.web.exposure.include: health, metrics, bigtable
  endpoint.health.show-details: always
