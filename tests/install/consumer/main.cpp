#include <endlore/endlore.hpp>
#include <iostream>
#include <stdexcept>

int main() {
  using namespace endlore::api;
  const char* const saavedra = "8/8/1KP5/3r4/8/8/8/k7 w";
  const Tables tables;
  std::cout << tables.probe(saavedra, Metric::Dtm).plies << '\n';
  std::cout << tables.moves(saavedra).front().san << '\n';
  std::cout << Book("KPK").classify("4k3/8/4K3/4P3/8/8/8/8 w").name << '\n';
  std::cout << tables.explain(saavedra, "Kb7") << tables.learn("KRK").text();
  try {
    tables.probe("no position");
  } catch (const std::invalid_argument& error) {
    std::cout << "Refused: " << error.what() << '\n';
  }
}
