#pragma once

#include <cstddef>
#include <shared_mutex>
#include <span>
#include <string>
#include <string_view>

namespace shaderpack {

/// Starts glslang, and keeps its tables of built-ins alive and right for some texts.
///
/// Setting up every built-in takes longer than checking a small pack, so the tables get only those
/// whose names have been interned. A text that names one which was left out has the tables made
/// anew, once no other lease is held. So a thread must hold only one at a time.
class BuiltInsLease {
public:
    explicit BuiltInsLease(std::span<const std::string_view> texts);

private:
    std::shared_lock<std::shared_mutex> lock_;
};

/// What the tables are made from, out of glslang's declarations for a version or a stage.
std::string shared_declarations(std::string_view all);

/// As that, for the limits and the macros that glslang reads again at every compile.
std::string limit_declarations(std::string_view all);
std::string macro_definitions(std::string_view all);

/// Drops the tables, and says whether later ones leave anything out. For testing that it changes no
/// verdict. Returns how many names the dropped tables lacked.
std::size_t reset_built_ins(bool trims);

}  // namespace shaderpack
