package io.github.bigtableorm.processor.example;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatNullPointerException;
import static org.mockito.ArgumentMatchers.anyMap;
import static org.mockito.Mockito.CALLS_REAL_METHODS;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import com.google.cloud.bigtable.data.v2.models.RowCell;
import com.google.cloud.bigtable.data.v2.models.RowMutation;
import com.google.cloud.bigtable.data.v2.models.TableId;
import io.github.bigtableorm.key.KeyRange;
import io.github.bigtableorm.mapping.Family;
import io.github.bigtableorm.mapping.Versioned;
import io.github.bigtableorm.processor.EmulatedTables;
import io.github.bigtableorm.processor.example.OdditiesTable.Sku;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.springframework.dao.InvalidDataAccessApiUsageException;
import org.springframework.data.domain.Range;
import org.springframework.data.domain.Range.Bound;

@SuppressWarnings("DirectInvocationOnMock")
class DeclaredEntityTest {

    private static final TableId PEOPLE = TableId.of("People");
    private static final TableId ODDITIES = TableId.of("Oddities");

    private static EmulatedTables tables;
    private static PersonRepository people;

    private final UUID id = UUID.randomUUID();
    private final PersonKey key = Person.keyBuilder().id(id).build();
    private final PersonKey otherKey = new PersonKey(UUID.randomUUID());

    @BeforeAll
    static void start() throws Exception {
        tables = new EmulatedTables(List.of(Person.class, Stock.class, Settings.class, Employee.class));
        people = tables.repository(PersonRepository.class);
    }

    @AfterAll
    static void stop() {
        tables.close();
    }

    @Test
    void savesAMapAndReturnsStampedCopies() {
        PersonKey key = Person.keyBuilder().id(id).build(); // person|<id>

        Person person = new Person();
        person.setHeightInches(72);
        person.setNames(List.of("Ada"));

        Map<PersonKey, Person> saved = people.saveAll(Map.of(key, person));
        Long stamp = saved.get(key).getHeightInchesTimestamp();

        Map<PersonKey, Person> found = people.findMapById(Set.of(key));

        assertThat(key).hasToString("person|" + id);
        assertThat(found).isEqualTo(saved).isEqualTo(Map.of(key, person));
        assertThat(found.get(key).getHeightInchesTimestamp()).isNotNull().isEqualTo(stamp);
        assertThat(person.getKey()).isNull();
        assertThat(person.getHeightInchesTimestamp()).isNull();
    }

    @Test
    void oneInstanceCanBeSavedUnderTwoKeys() {
        Person person = personOf(60);

        people.saveAll(Map.of(key, person, otherKey, person));

        assertThat(people.findMapById(Set.of(key, otherKey))).isEqualTo(Map.of(key, person, otherKey, person));
    }

    @Test
    void thePlainSetterClearsTheTimestampSoThatSaveAddsAVersion() {
        Person person = new Person();
        person.setHeightInches(50, 1_000);
        Person loaded = people.findById(people.save(key, person).getKey()).orElseThrow();
        assertThat(loaded.getHeightInchesTimestamp()).isEqualTo(1_000);

        loaded.setHeightInches(50);
        assertThat(loaded.getHeightInchesTimestamp()).isNull();
        people.save(loaded);

        assertThat(loaded.getHeightInchesTimestamp()).isGreaterThan(1_000);
        assertThat(people.findHistory(key, "heightInches")).containsExactly(Versioned.of(50), Versioned.of(50));
    }

    @Test
    void savingNoValueClearsAVersionedColumnAndKeepsItsHistory() {
        people.save(key, personOf(60));

        Person saved = people.save(key, new Person());

        assertThat(saved.getHeightInchesTimestamp()).isNotNull();
        assertThat(people.findById(key)).contains(new Person());
        assertThat(people.findHistory(key, "heightInches")).containsExactly(Versioned.empty(), Versioned.of(60));
    }

    @Test
    void anEntityLoadedWithoutAVersionReplacesTheValueOfAnotherRow() {
        tables.client.mutateRow(RowMutation.create(PEOPLE, otherKey.toString()).setCell("m", "n", "[]"));
        people.save(key, personOf(60));
        Person loaded = people.findById(otherKey).orElseThrow();

        people.save(key, loaded);

        assertThat(people.findById(key).orElseThrow().getHeightInches()).isNull();
    }

    @Test
    void deleteRemovesOnlyTheEntitysColumns() {
        people.save(key, personOf(60));
        tables.client.mutateRow(RowMutation.create(PEOPLE, key.toString()).setCell("m", "other", "kept"));

        people.deleteById(key);

        assertThat(people.findById(key)).isEmpty();
        assertThat(tables.client.readRow(PEOPLE, key.toString()).getCells())
                .extracting(cell -> cell.getValue().toStringUtf8())
                .containsExactly("kept");
    }

    @Test
    void theAsyncRepositorySavesUnderKeysToo() {
        PersonAsyncRepository async = tables.repository(PersonAsyncRepository.class);

        Map<PersonKey, Person> saved = async.saveAll(Map.of(key, personOf(61))).join();
        async.save(otherKey, personOf(62)).join();

        assertThat(saved.get(key).getHeightInchesTimestamp()).isNotNull();
        assertThat(async.findMapById(Set.of(key, otherKey)).join())
                .isEqualTo(Map.of(key, personOf(61), otherKey, personOf(62)));
    }

    @Test
    void cancellingAnAsyncSaveOfAMapCancelsTheSave() {
        CompletableFuture<List<Person>> saving = new CompletableFuture<>();
        PersonAsyncRepository async = mock(CALLS_REAL_METHODS);
        doReturn(saving).when(async).saveAll(List.of(personOf(61)));

        async.saveAll(Map.of(key, personOf(61))).cancel(true);

        assertThat(saving).isCancelled();
    }

    @Test
    void equalityIsByValueWithArraysByContent() {
        Stock first = stock();
        Stock second = stock().withKey(stockKey(1));
        second.setCounts(new int[] {3}, 5);

        assertThat(second)
                .isEqualTo(first)
                .hasSameHashCodeAs(first)
                .hasToString("Stock{key={stock}}{SKU-1}{7, label=[1, 2], grid=[[a]], counts=[3], countsTimestamp=5}");
        second.setGrid(new String[][] {{"b"}});
        assertThat(second).isNotEqualTo(first);
    }

    @Test
    void aKeyThatCannotBeParsedBackStillGetsSavesAndDeletes() {
        StockRepository stocks = tables.repository(StockRepository.class);

        assertThat(stocks.saveAll(Map.of(stockKey(2), stock()))).containsOnlyKeys(stockKey(2));

        assertThat(tables.client.readRow(ODDITIES, "{stock}}{SKU-2}{7")).isNotNull();
        assertThat(stocks.findMapById(Set.of(stockKey(2), stockKey(3)))).isEqualTo(Map.of(stockKey(2), stock()));
        assertThat(stocks.findById(stockKey(2))).contains(stock());
        assertThatExceptionOfType(InvalidDataAccessApiUsageException.class)
                .isThrownBy(stocks::findAll)
                .withMessageContaining("valueOf");
        stocks.deleteAllById(Set.of(stockKey(2)));
        assertThat(stocks.existsById(stockKey(2))).isFalse();
    }

    @Test
    void aKeyOfConstantsAndAColumnNamedKeyWork() {
        SettingsRepository repository = tables.repository(SettingsRepository.class);
        Settings settings = new Settings();
        settings.setKey("colour");
        settings.setValue("red");

        repository.save(Settings.keyBuilder().build(), settings);

        assertThat(repository.findAll()).containsExactly(settings);
        assertThat(repository.findAll().get(0).getRowKey()).hasToString("settings::global");
        assertThat(tables.client.readRow(ODDITIES, "settings::global").getCells())
                .extracting(RowCell::getValue)
                .extracting(value -> value.toStringUtf8())
                .containsExactly("\"colour\"", "red");
        assertThat(Settings.class.getAnnotation(Family.class).maxVersions()).isEqualTo(3);
    }

    @Test
    void scansBetweenKeysInTheirOwnOrderAndKeepsKeysInColumns() {
        EmployeeRepository employees = tables.repository(EmployeeRepository.class);
        List<EmployeeKey> keys = Stream.of("b", "😀", "\uFFFD", "a", "é")
                .map(name -> Employee.keyBuilder().team("x").name(name).build())
                .sorted()
                .toList();
        Employee employee = new Employee();
        employee.setManager(keys.get(0));
        keys.forEach(each -> employees.save(each, employee));
        EmployeeKey start = keys.get(1);
        EmployeeKey end = keys.get(4);

        List<Employee> page = employees.findAll(KeyRange.keys(Range.of(Bound.inclusive(start), Bound.exclusive(end)))
                .limit(100));

        assertThat(page).extracting(Employee::getKey).isEqualTo(keys.subList(1, 4));
        assertThat(page).extracting(Employee::getManager).containsOnly(keys.get(0));
    }

    @Test
    void aNullPartIsRefusedByName() {
        assertThatNullPointerException()
                .isThrownBy(() -> Person.keyBuilder().id(null))
                .withMessageContaining("'id'");
        assertThatNullPointerException().isThrownBy(() -> new PersonKey(null)).withMessageContaining("'id'");
    }

    @Test
    void entitiesAndRepositoriesCanBeMocked() {
        Person person = mock();
        PersonRepository repository = mock();
        when(person.getHeightInches()).thenReturn(80);
        when(repository.findById(key)).thenReturn(Optional.of(person));
        when(repository.saveAll(anyMap())).thenReturn(Map.of(key, person));

        assertThat(repository.findById(key).map(Person::getHeightInches)).contains(80);
        assertThat(repository.saveAll(Map.of(otherKey, new Person()))).containsOnlyKeys(key);
    }

    private static Person personOf(int height) {
        Person person = new Person();
        person.setHeightInches(height);
        return person;
    }

    private static StockKey stockKey(int sku) {
        return Stock.keyBuilder().sku(new Sku(sku)).shelf(7).build();
    }

    private static Stock stock() {
        Stock stock = new Stock();
        stock.setLabel(new byte[] {1, 2});
        stock.setGrid(new String[][] {{"a"}});
        stock.setCounts(new int[] {3});
        return stock;
    }
}
