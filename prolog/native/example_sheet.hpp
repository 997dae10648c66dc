#pragma once

#include "induce/data/sheet.hpp"
#include "prolog/native/terms.hpp"

namespace endlore::prolog {

/// From a list of `Class-Values`, where `Values` is a list of `Name=Value`. The class is the last column. A
/// name that an example lacks, a variable and `?` are missing values.
data::Sheet sheet_of(std::span<const Term> examples);

}  // namespace endlore::prolog
