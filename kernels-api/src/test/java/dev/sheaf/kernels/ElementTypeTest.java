package dev.sheaf.kernels;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ElementTypeTest {
    @ParameterizedTest
    @CsvSource({"F32,F32,F32", "F32,F64,F64", "F32,C64,C64", "F64,C64,C128", "C128,F32,C128"})
    void widensToHoldBoth(ElementType one, ElementType other, ElementType wide) {
        assertThat(one.widen(other)).isEqualTo(wide);
        assertThat(other.widen(one)).isEqualTo(wide);
    }

    @ParameterizedTest
    @CsvSource({"F32,4,F32,-23", "F64,8,F64,-52", "C64,8,F32,-23", "C128,16,F64,-52"})
    void knowsItsSizeAndPrecision(ElementType type, int bytes, ElementType real, int epsExponent) {
        assertThat(type.bytes()).isEqualTo(bytes);
        assertThat(type.real()).isEqualTo(real);
        assertThat(type.eps()).isEqualTo(Math.scalb(1d, epsExponent));
    }
}
