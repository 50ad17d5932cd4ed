#include <weft/Numerics/SpecialFunctions.hpp>

int main() { return weft::abs(weft::erf(weft::complex<double>(0.5, 0)) - std::erf(0.5)) < 1e-14 ? 0 : 1; }
