#include "attributes/family.hpp"
namespace endlore {
std::span<const Family> shapiro_families() { return {}; }
}  // namespace endlore
