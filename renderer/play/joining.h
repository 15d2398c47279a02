#pragma once

#include "renderer/play/schedule.h"

namespace shaderpack {

inline constexpr std::size_t most_parts = 12;

/// A test of one or two options, which could be drawn together with others.
struct Joinable {
    Playtest test;
    std::vector<std::pair<const Option*, std::string_view>> moves;  ///< From the starting settings.
    std::set<Hash> added_lines;
};

/// The lines that some settings add. It is called on several threads, each with its number.
using AddedLines = std::function<std::set<Hash>(const Settings&, unsigned thread)>;

/// Ten changes take no longer to compile or draw than one, so tests of one dimension
/// are joined where each keeps all the lines that it adds. The rest come back as they were.
std::vector<Playtest> join_tests(std::vector<Joinable> tests, const AddedLines& added_lines,
                                 unsigned threads);

}  // namespace shaderpack
