#pragma once

#include "attributes/vocabulary.hpp"
#include "induce/rules/compose.hpp"
#include "induce/rules/examples.hpp"

namespace endlore {

/// The idea that a test of the attribute stands for, if it is one.
std::optional<rules::Title> title_of(const Attribute& attribute, const rules::Test& test);

/// Titles for rules that are learned from these examples. Both must outlive the result.
rules::Titles titles_for(const Vocabulary& vocabulary, const rules::Examples& examples);

}  // namespace endlore
