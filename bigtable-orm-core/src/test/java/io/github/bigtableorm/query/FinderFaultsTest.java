package io.github.bigtableorm.query;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.bigtableorm.query.FinderCasesTest.Item;
import io.github.bigtableorm.query.FinderCasesTest.ItemKey;
import io.github.bigtableorm.repository.BigtableRepository;
import io.github.bigtableorm.repository.support.BigtableRepositoryFactory;
import io.github.bigtableorm.template.BigtableTemplate;
import io.github.bigtableorm.testbed.Emulator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.data.repository.Repository;
import reactor.core.publisher.Flux;

/** Finders that fail when their repository is created. */
class FinderFaultsTest {

    interface Base extends Repository<Item, ItemKey> {}

    interface Scans extends Base {
        List<Item> findByKeyN(int n);
    }

    interface ScansOnOneSide extends Base {
        List<Item> findByKeyKindOrName(String kind, String name);
    }

    interface ScansIgnoringCase extends Base {
        List<Item> findByKeyKindIgnoreCase(String kind);
    }

    interface DeletesEverything extends Base {
        void deleteBy();
    }

    interface Pages extends Base {
        Page<Item> findByKeyKind(String kind, Pageable page);
    }

    interface SortsByColumn extends Base {
        List<Item> findByKeyKindOrderByName(String kind);
    }

    interface SkipsAPart extends Base {
        List<Item> findByKeyKindOrderByKeySerial(String kind);
    }

    interface SortsBothWays extends Base {
        List<Item> findByKeyKindOrderByKeyNAscKeySerialDesc(String kind);
    }

    interface UsesLike extends Base {
        List<Item> findByKeyKindLike(String pattern);
    }

    interface WrongType extends Base {
        List<Item> findByKeyKind(int kind);
    }

    interface MissingParameter extends Base {
        List<Item> findByKeyKindAndName(String kind);
    }

    interface TextOnANumber extends Base {
        List<Item> findByKeyKindAndKeyNStartingWith(String kind, int n);
    }

    interface NamesAPartAlone extends Base {
        List<Item> findByKind(String kind);
    }

    record WholePrice(int price) {}

    interface Truncates extends Base {
        List<WholePrice> findByKeyKind(String kind);
    }

    interface NeverSubscribes extends Base {
        void delete(Item item);

        Flux<Item> findByKeyKind(String kind);
    }

    interface CountsADeletion extends Base {
        long deleteById(ItemKey key);
    }

    interface ProjectsById extends Base {
        Optional<WholePrice> findById(ItemKey key);
    }

    interface MayBeLimited extends Base {
        long deleteTopLevelByKeyKind(String kind);
    }

    record Misspelt(String naem) {}

    interface BadProjection extends Base {
        List<Misspelt> findByKeyKind(String kind);
    }

    interface WrongId extends BigtableRepository<Item, String> {}

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of(
                        Scans.class,
                        "Scans.findByKeyN would read every Item in table 'items': it does not constrain 'key.kind', the first part of row key \"{kind}#{n}#{serial}\". Add KeyKind to the method, or mark it @AllowScan."),
                Arguments.of(ScansOnOneSide.class, "@AllowScan"),
                Arguments.of(ScansIgnoringCase.class, "@AllowScan"),
                Arguments.of(DeletesEverything.class, "@AllowScan"),
                Arguments.of(Pages.class, "Return a Window"),
                Arguments.of(SortsByColumn.class, "sort the result in memory"),
                Arguments.of(SkipsAPart.class, "cannot sort"),
                Arguments.of(SortsBothWays.class, "cannot sort"),
                Arguments.of(UsesLike.class, "StartingWith"),
                Arguments.of(WrongType.class, "Change that to String"),
                Arguments.of(MissingParameter.class, "no parameter for 'name'"),
                Arguments.of(TextOnANumber.class, "needs text"),
                Arguments.of(NamesAPartAlone.class, "Write it as KeyKind"),
                Arguments.of(Truncates.class, "of type BigDecimal. Use that type"),
                Arguments.of(NeverSubscribes.class, "Return a Mono"),
                Arguments.of(CountsADeletion.class, "gives no result"),
                Arguments.of(ProjectsById.class, "findProjectedById"),
                Arguments.of(MayBeLimited.class, "Add a number"),
                Arguments.of(BadProjection.class, "asks for 'naem'"),
                Arguments.of(WrongId.class, "second type argument"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void theErrorNamesTheAlternative(Class<?> repository, String remedy) {
        BigtableRepositoryFactory factory = new BigtableRepositoryFactory(BigtableTemplate.create(Emulator.client()));
        assertThatThrownBy(() -> factory.getRepository(repository)).hasMessageContaining(remedy);
    }
}
