#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <cstdlib>

int main(int argc, char** argv) {
  // Properties are seeded, unless the caller asks for another seed.
  setenv("RC_PARAMS", "seed=1979 max_success=200", 0);
  return doctest::Context(argc, argv).run();
}
