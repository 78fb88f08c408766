package dev.assay.lambda;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RulesTest {
    @ParameterizedTest
    @CsvSource({
        "gold.csv, s3://inputs/team/eval/gold.csv",
        "./gold/, s3://inputs/team/eval/gold/",
        "../../gold set.csv, s3://inputs/gold set.csv",
        "../../../gold.csv, ../../../gold.csv",
        "s3://other/a/../gold.csv, s3://other/a/../gold.csv"
    })
    void aPathIsRelativeToTheFile(String path, String address) {
        assertThat(Rules.address(new Location("inputs", "team/eval/"), path)).isEqualTo(address);
    }
}
