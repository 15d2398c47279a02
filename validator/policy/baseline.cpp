#include "validator/policy/baseline.h"

#include <algorithm>
#include <map>

#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "validator/report/json.h"

namespace shaderpack {
namespace {

constexpr int format_version = 1;
constexpr const char* version_key = "shaderpack_baseline";

/// The start of a line, without the differences that indenting it or saving it again makes.
std::string code_of(const Place& place) {
    constexpr std::size_t longest = 100;
    std::string code;
    for (const std::string_view word : split_words(place.line_text)) {
        if (code.size() >= longest) break;
        code += (code.empty() ? "" : " ") + std::string(word);
    }
    return printable(code.substr(0, longest));
}

/// The quoted names and the numbers in a message, which stay when a later release rewords it.
std::string facts_in(std::string_view message) {
    std::string facts;
    bool is_quoted = false;
    for (const char c : message) {
        if (c == '`') is_quoted = !is_quoted;
        if (is_quoted || is_digit(c)) facts += c;
    }
    return facts;
}

}  // namespace

Baseline::Entry Baseline::entry_for(const Finding& finding) {
    return {printable(finding.place.file), std::string(rule_name(finding.rule)),
            printable(finding.message.text()), code_of(finding.place)};
}

Baseline::Baseline(std::span<const Finding> findings) {
    for (const Finding& finding : findings) entries_.push_back(entry_for(finding));
    std::sort(entries_.begin(), entries_.end());
}

Baseline Baseline::parse(std::string_view text, std::string_view path) {
    try {
        const Json json = Json::parse(text);
        if (const int version = json.at(version_key); version != format_version) {
            throw Failure("{} is a baseline of version {}, and this tool reads version {}{}", path,
                          version, format_version,
                          version > format_version ? "; update shaderpack to use it" : "");
        }
        Baseline baseline;
        for (const Json& entry : json.at("findings"))
            baseline.entries_.push_back(
                {entry.at("file"), entry.at("rule"), entry.at("message"), entry.at("code")});
        return baseline;
    } catch (const Json::exception& problem) {
        const std::string_view what = problem.what();
        throw Failure("{} is not a baseline: {}", path, what.substr(what.find(' ') + 1));
    }
}

std::string Baseline::text() const {
    Json findings = Json::array();
    for (const auto& [file, rule, message, code] : entries_)
        findings.push_back({{"file", file}, {"rule", rule}, {"message", message}, {"code", code}});
    return json_text({{version_key, format_version}, {"findings", findings}});
}

std::vector<bool> Baseline::match(std::span<const Finding> findings) const {
    std::vector<bool> matched(findings.size());
    std::vector<Entry> unused = entries_;
    // Exact matches first, so that a new copy of an old fault is the one left over. Then faults on
    // a line that was edited. Last, those in other words.
    enum class Likeness : std::uint8_t { Same, Edited, Reworded };
    for (const Likeness likeness : {Likeness::Same, Likeness::Edited, Likeness::Reworded}) {
        const auto key_of = [&](Entry entry) {
            if (likeness == Likeness::Edited) entry.code.clear();
            // Other settings word one mismatch with other types.
            if (likeness == Likeness::Reworded)
                entry.message = entry.rule == "type-mismatch" ? "" : facts_in(entry.message);
            return entry;
        };
        std::multimap<Entry, Entry> by_key;
        for (const Entry& entry : unused) by_key.emplace(key_of(entry), entry);
        for (std::size_t i = 0; i < findings.size() && !by_key.empty(); ++i) {
            if (matched[i]) continue;
            const auto found = by_key.find(key_of(entry_for(findings[i])));
            matched[i] = found != by_key.end();
            if (matched[i]) by_key.erase(found);
        }
        unused.clear();
        for (const auto& [key, entry] : by_key) unused.push_back(entry);
    }
    return matched;
}

}  // namespace shaderpack
