#include "solver/retro/sets/kernel.hpp"

#include "solver/retro/sets/vectors/targets.hpp"

namespace endlore {

InstructionSet best_instruction_set() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq"))
    return InstructionSet::Avx512;
  if (__builtin_cpu_supports("avx2")) return InstructionSet::Avx2;
#endif
  return InstructionSet::Portable;
}

Kernel kernel_for([[maybe_unused]] InstructionSet instructions) {
#ifdef __x86_64__
  if (instructions == InstructionSet::Avx512) return avx512::kernel();
  if (instructions == InstructionSet::Avx2) return avx2::kernel();
#endif
  return portable::kernel();
}

}  // namespace endlore
