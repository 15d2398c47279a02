#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "compiler/findings/message.h"
#include "compiler/findings/rule.h"
#include "compiler/source/source_map.h"

namespace shaderpack {

enum class Severity : std::uint8_t {
    Error,    ///< Stops the pack loading or linking.
    Warning,  ///< Loads, but is very likely a mistake.
    Note,     ///< Says what could not be checked or converted.
};

/// A second place that helps to understand a diagnostic.
struct Related {
    std::string message;
    Place place;
};

/// Puts `text` where the bytes of `place` are.
struct Edit {
    Place place;
    std::string text;
};

enum class Safety : std::uint8_t {
    Safe,    ///< It can only be what the author meant.
    Unsafe,  ///< A guess, such as the nearest spelling.
};

/// Edits, in any files, that together mend a fault. They do not overlap.
struct Fix {
    std::vector<Edit> edits;
    Safety safety = Safety::Unsafe;
    /// The name that it changes everywhere, if any. A rule sees only the declaration, so the
    /// validator adds the other edits.
    std::string renames;
    std::string title;  ///< What it does, such as "remove the `;`".

    explicit operator bool() const { return !edits.empty(); }
};

/// One fault at one place. The validator adds under which settings and in which programs it shows.
struct Diagnostic {
    Severity severity = Severity::Error;
    Rule rule{};
    Message message;
    Place place;
    std::string help;  ///< How to mend it; may be empty.
    std::vector<Related> related;
    std::vector<Place> included_from;  ///< The `#include` lines that lead here, innermost first.
    Fix fix;
    /// Words that faults in other places share if one habit or slip made them all. A report shows
    /// those as one.
    std::string cause;

    /// Makes the fix that of putting `text` at `place`. Empty text offers nothing.
    void offer(std::string_view text, Safety safety = Safety::Unsafe) {
        if (!text.empty() && place.line > 0)
            offer(fmt::format("change to `{}`", text), {{place, std::string(text)}}, safety);
    }
    /// No edits offer nothing. compiler/findings/edits.h makes the usual ones.
    void offer(std::string title, std::vector<Edit> edits, Safety safety) {
        fix = {std::move(edits), safety, {}, std::move(title)};
    }
    /// As `offer`, where `place` declares `old_name`.
    void offer_renaming(std::string_view old_name, std::string_view new_name) {
        offer(new_name);
        if (!fix) return;
        fix.renames = old_name;
        fix.title += " everywhere";
    }
};

using Diagnostics = std::vector<Diagnostic>;

inline Diagnostic error(Rule rule, Place place, Message message, std::string help = {}) {
    return {Severity::Error, rule, std::move(message), std::move(place), std::move(help)};
}

inline Diagnostic warning(Rule rule, Place place, Message message, std::string help = {}) {
    return {Severity::Warning, rule, std::move(message), std::move(place), std::move(help)};
}

inline Diagnostic note(Rule rule, Place place, Message message, std::string help = {}) {
    return {Severity::Note, rule, std::move(message), std::move(place), std::move(help)};
}

inline bool has_errors(const Diagnostics& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) {
        if (diagnostic.severity == Severity::Error) return true;
    }
    return false;
}

}  // namespace shaderpack
