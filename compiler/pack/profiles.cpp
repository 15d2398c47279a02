#include "compiler/pack/profiles.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "compiler/source/failure.h"
#include "compiler/source/limits.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

constexpr std::string_view prefix = "profile.";

class ProfileReader {
public:
    ProfileReader(const Properties& raw, const Options& options, const SourceMap& sources,
                  Diagnostics& diagnostics)
        : raw_(raw), options_(options), sources_(sources), diagnostics_(diagnostics) {}

    Profile read(const Property& line) {
        Profile profile{line.key.text().substr(prefix.size())};
        reached_ = {&line};
        apply(line, profile);
        return profile;
    }

private:
    void apply(const Property& line, Profile& profile) {
        for (std::string_view word : split_words(line.value.text())) {
            const std::size_t split_at = contains(word, '=') ? word.find('=') : word.find(':');
            if (consume(word, "!program.")) {
                profile.disabled_programs.emplace_back(word);
            } else if (word.starts_with(prefix)) {
                apply_parent(line, word, profile);
            } else if (consume(word, "!")) {
                profile.assign(word, "false");
            } else if (split_at != std::string_view::npos) {
                profile.assign(word.substr(0, split_at), word.substr(split_at + 1));
            } else if (const Option* option = options_.find(word); option && option->is_boolean) {
                profile.assign(word, "true");
            }
        }
    }

    void apply_parent(const Property& line, std::string_view key, Profile& profile) {
        const Property* parent = raw_.find(key);
        const Place place = line.value.place_of(key, sources_);
        if (parent == nullptr) {
            Suggestion suggestion(key);
            for (const Property& entry : raw_.entries) suggestion.consider(entry.key.text());
            diagnostics_.push_back(error(Rule::InvalidProfile, place,
                                         Message("there is no `{}` to build on", key),
                                         suggestion.question()));
        } else if (contains(reached_, parent)) {
            if (std::exchange(reported_repeat_, true)) return;
            diagnostics_.push_back(
                error(Rule::InvalidProfile, place,
                      Message("`{}` is reached twice from `{}{}`", key, prefix, profile.name),
                      "Iris refuses a cycle of profiles, and also two routes to the same one"));
        } else if (reached_.size() > limits::nesting) {
            throw Failure("profiles build on each other past the limit of 500");
        } else {
            reached_.push_back(parent);
            apply(*parent, profile);
        }
    }

    const Properties& raw_;
    const Options& options_;
    const SourceMap& sources_;
    Diagnostics& diagnostics_;
    std::vector<const Property*> reached_;
    bool reported_repeat_ = false;  ///< Every member of a cycle would find it again.
};

}  // namespace

void Profile::assign(std::string_view option, std::string_view value) {
    const auto existing = std::find_if(values.begin(), values.end(),
                                       [&](const auto& entry) { return entry.first == option; });
    if (existing == values.end()) {
        values.emplace_back(option, value);
    } else {
        existing->second = value;
    }
}

void Profile::inherit(const Profile& parent) {
    for (const auto& [option, value] : parent.values) assign(option, value);
    for (const std::string& program : parent.disabled_programs)
        add_once(disabled_programs, program);
}

std::vector<Profile> read_profiles(const Properties& raw, const Options& options,
                                   const SourceMap& sources, Diagnostics& diagnostics) {
    ProfileReader reader(raw, options, sources, diagnostics);
    std::vector<Profile> profiles;
    for (const Property& entry : raw.entries) {
        if (entry.key.text().starts_with(prefix)) profiles.push_back(reader.read(entry));
    }
    return profiles;
}

Settings with_profile(Settings settings, const Profile& profile, const Options& options) {
    for (const auto& [option, value] : profile.values) options.set(settings, option, value);
    return settings;
}

const Profile* matching_profile(std::span<const Profile> profiles, const Options& options,
                                const Settings& settings) {
    const auto matches = [&](const auto& entry) {
        const Option* option = options.find(entry.first);
        return option == nullptr || value_of(*option, settings) == entry.second;
    };
    const Profile* best = nullptr;
    for (const Profile& profile : profiles) {
        if (best != nullptr && profile.values.size() <= best->values.size()) continue;
        if (std::all_of(profile.values.begin(), profile.values.end(), matches)) best = &profile;
    }
    return best;
}

}  // namespace shaderpack
