// Times a pass of the solver over six men, beside a loop that only moves as many bytes.

#include <fmt/core.h>

#include <chrono>

#include "solver/retro/sets/passes.hpp"
#include "solver/retro/share.hpp"

using namespace endlore;

namespace {

template <typename Work>
double least_seconds(const Share& share, Work work) {
  double least = 1e9;
  for (int run = 0; run < 5; ++run) {
    const auto start = std::chrono::steady_clock::now();
    share.for_each_slice(work);
    least = std::min(least, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  }
  return least;
}

}  // namespace

int main() {
  const Layout layout(Material::parse("KRNKRB").normal());
  const Stage stage(layout, 0, kernel_for(best_instruction_set()));
  const Share share(stage, nullptr);
  PositionSet open(share.held(), stage.words());
  PositionSet at_risk(share.held(), stage.words());
  share.for_each_slice([&](std::size_t slice) {
    stage.find_legal(slice, White, open.slice(slice));
    stage.find_legal(slice, Black, at_risk.slice(slice));
  });
  const double pass = least_seconds(
      share, [&](std::size_t slice) { take_losses(stage, slice, Black, {open}, at_risk.slice(slice)); });
  const double stream = least_seconds(share, [&](std::size_t slice) {
    stage.kernel().unite(std::array<const Word*, 2>{open.slice(slice), at_risk.slice(slice)}, stage.words(),
                         at_risk.slice(slice));
  });
  // Each must read both sets, and write one.
  const double gigabytes = 3e-9 * static_cast<double>(stage.slices() * stage.words() * sizeof(Word));
  fmt::print("a pass {:.3f} s, {:.0f} GB/s; memory alone {:.3f} s, {:.0f} GB/s; {:.1f}x\n", pass,
             gigabytes / pass, stream, gigabytes / stream, pass / stream);
}
