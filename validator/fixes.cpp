#include "validator/fixes.h"

#include <algorithm>
#include <set>

#include "compiler/pack/menu.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "validator/pack_check.h"

namespace shaderpack {

namespace {

/// Comments are included, and paths are not.
std::vector<std::string_view> find_word(const GraphFile& file, std::string_view word) {
    std::vector<std::string_view> found = find_whole_word(file.source->text(), word);
    std::erase_if(found, [&](std::string_view use) {
        return std::ranges::any_of(file.includes, [&](const GraphFile::Include& include) {
            return include.path.data() <= use.data() &&
                   use.data() < include.path.data() + include.path.size();
        });
    });
    return found;
}

/// Tells whether a file, or anything that it includes, has a word.
class WordSearch {
public:
    explicit WordSearch(std::string_view word) : word_(word) {}

    bool is_in(const GraphFile& file) {
        if (const auto known = found_.find(&file); known != found_.end()) return known->second;
        const bool has_it =
            !find_word(file, word_).empty() ||
            std::ranges::any_of(file.includes, [&](const GraphFile::Include& include) {
                return include.target != nullptr && is_in(*include.target);
            });
        return found_[&file] = has_it;
    }

private:
    std::string_view word_;
    std::map<const GraphFile*, bool> found_;
};

/// One key for each program, profile and so on that a finding shows in, so that a fault which
/// spreads is new. Not by line, since mending one use of an unknown name moves its error to the
/// next.
std::vector<Hash> sightings_of(const Finding& finding) {
    const Hash fault =
        hash_of(finding.place.file, combine(finding.message.hash(), Hash(finding.rule)));
    std::vector<Hash> keys = {fault};
    for (const auto* list :
         {&finding.targets, &finding.profiles, &finding.dimensions, &finding.programs}) {
        for (const std::string& name : *list) keys.push_back(hash_of(name, fault));
    }
    return keys;
}

std::vector<const Finding*> errors_of(const Report& report) {
    std::vector<const Finding*> errors = tolerated_errors(report);
    for (const Finding& finding : report.findings) {
        if (finding.severity == Severity::Error) errors.push_back(&finding);
    }
    return errors;
}

Fix joined_fixes(std::span<const Finding* const> findings) {
    Fix fix;
    for (const Finding* finding : findings) join_fix(fix, finding->fix);
    return fix;
}

Hash key_of_edits(const Fix& fix) {
    Hash key = 0;
    for (const auto& [place, text] : fix.edits)
        key = hash_of(text,
                      hash_of(place.file, combine(key, Hash{place.offset} << 32 | place.bytes)));
    return key;
}

void fit_line_endings(Edit& edit, std::string_view file) {
    Place& place = edit.place;
    place.bytes = std::min<std::size_t>(place.bytes, file.size() - place.offset);
    if (place.bytes > 0 && file.substr(place.offset + place.bytes - 1).starts_with("\r\n"))
        ++place.bytes;
    if (!contains(edit.text, '\n')) return;
    std::size_t end = file.find_first_of("\r\n", place.offset);
    if (end == std::string_view::npos) end = file.find_first_of("\r\n");
    if (end == std::string_view::npos) return;
    const std::string_view ending = file.substr(end, file.substr(end).starts_with("\r\n") ? 2 : 1);
    std::string text;
    for (const char& c : edit.text) text += c == '\n' ? ending : std::string_view(&c, 1);
    edit.text = std::move(text);
}

void complete_renaming(Fix& fix, const Pack& pack) {
    if (fix.renames.empty()) return;
    const std::string new_name = std::exchange(fix.edits, {}).at(0).text;
    WordSearch old_word(fix.renames);
    WordSearch new_word(new_name);
    const auto has_both = [&](const GraphFile& file) {
        return old_word.is_in(file) && new_word.is_in(file);
    };
    if (std::ranges::any_of(pack.graph.files(), has_both)) return;
    for (const GraphFile& file : pack.graph.files()) {
        for (const std::string_view use : find_word(file, fix.renames))
            fix.edits.push_back({file.source->place_of(use), new_name});
    }
}

}  // namespace

void complete_fix(Fix& fix, const Pack& pack) {
    complete_renaming(fix, pack);
    const auto is_outside = [&](const Edit& edit) {
        return !pack.files.has(edit.place.file) || real_name(pack.files, edit.place.file) == "..";
    };
    if (std::ranges::any_of(fix.edits, is_outside)) fix.edits.clear();
    for (Edit& edit : fix.edits)
        fit_line_endings(edit, pack.files.entries().at(edit.place.file).read());
}

bool join_fix(Fix& fix, const Fix& more) {
    std::vector<Edit> added;
    for (const Edit& edit : more.edits) {
        const Place& place = edit.place;
        const auto other = std::ranges::find_if(fix.edits, [&](const Edit& each) {
            return (place.offset == each.place.offset ||
                    (place.offset < each.place.offset + each.place.bytes &&
                     each.place.offset < place.offset + place.bytes)) &&
                   place.file == each.place.file;
        });
        if (other == fix.edits.end()) {
            added.push_back(edit);
        } else if (other->place != place || other->text != edit.text) {
            return false;
        }
    }
    fix.edits.insert(fix.edits.end(), added.begin(), added.end());
    return true;
}

const std::string& real_name(const PackFiles& files, const std::string& path) {
    const std::string& linked = files.entries().at(path).linked_path;
    return linked.empty() ? path : linked;
}

PackFiles with_fix(PackFiles files, const Fix& fix) {
    // Links can give one file several names.
    std::map<std::string, std::pair<std::string, Fix>> by_file;
    for (Edit edit : fix.edits) {
        auto& [text, own] = by_file[real_name(files, edit.place.file)];
        if (!own) text = files.read_text(edit.place.file);
        edit.place.file.clear();
        join_fix(own, {{edit}});
    }
    for (auto& [name, file] : by_file) {
        auto& [text, own] = file;
        std::ranges::sort(own.edits, std::greater(),
                          [](const Edit& edit) { return edit.place.offset; });
        for (const Edit& edit : own.edits)
            text.replace(edit.place.offset, edit.place.bytes, edit.text);
    }
    for (const auto& [path, old] : files.entries()) {
        const auto changed = by_file.find(real_name(files, path));
        if (changed == by_file.end()) continue;
        const std::string& text = changed->second.first;
        PackFiles::Entry entry(text.size(), [text] { return text; });
        entry.linked_path = old.linked_path;
        // Read now, so that the bytes before the fix can be compared with the disk's later.
        old.read();
        files.add(path, std::move(entry));
    }
    return files;
}

FixTrial::FixTrial(PackFiles files, Request request, CheckHooks hooks) : hooks_(std::move(hooks)) {
    request.baseline.write = false;
    request.cache_folder.clear();
    request.drawing = {};
    request.survey = {};
    requests_ = {request};
    const Selection& chosen = request.selection;
    if (!chosen.profiles.empty() || !chosen.assignments.empty() || !chosen.settings_file.empty() ||
        !chosen.dimensions.empty())
        requests_.emplace_back(request).selection = {};
    now_ = examine(std::move(files));
}

FixTrial::Version FixTrial::examine(PackFiles files) const {
    Version version{std::move(files)};
    for (const Request& request : requests_) {
        const LoadedPack loaded(version.files, request);
        Report report = loaded.check(hooks_);
        for (const Finding& finding : report.findings) {
            for (const Hash key : sightings_of(finding)) version.sightings.insert(key);
        }
        for (const Finding* error : errors_of(report)) {
            for (const Hash key : sightings_of(*error))
                version.errors.emplace(
                    key, fmt::format("{}: {}", error->place.file, error->message.text()));
        }
        if (&request != requests_.data()) continue;
        version.findings = std::move(report.findings);
        const Pack& pack = loaded.pack();
        for (const GraphFile& file : pack.graph.files())
            version.sources.insert(file.source->path());
        const Menu menu(pack);
        for (const Option& option : pack.options.all()) {
            if (!menu.offers(option.name.text())) continue;
            Offer& offer = version.offers[std::string(option.name.text())];
            offer.file = pack.sources.file_at(option.declarations[0]).path();
            for (const std::string_view value : {option.values.front(), option.values.back()}) {
                if (value != option.default_value) add_once(offer.far_values, std::string(value));
            }
        }
    }
    return version;
}

std::string FixTrial::error_of_new_option(const Version& next) const {
    Request request = requests_.front();
    request.sweep = SweepDepth::None;
    request.shard = {};
    for (const auto& [name, offer] : next.offers) {
        // A mended `#include` brings in a whole file of options, which the author never hid.
        if (now_.offers.contains(name) || !now_.sources.contains(offer.file)) continue;
        for (const std::string& value : offer.far_values) {
            const std::string setting = name + '=' + value;
            request.selection = {.profiles = {"default"}, .assignments = {setting}};
            const Report report = check_pack(next.files, request, hooks_);
            for (const Finding* error : errors_of(report)) {
                if (!next.errors.contains(sightings_of(*error).front()))
                    return fmt::format(
                        "its fix would let players choose {}, with an error in {}: {}", setting,
                        error->place.file, error->message.text());
            }
        }
    }
    return "";
}

const FixTrial::Version& FixTrial::after(const Fix& fix) {
    if (const Hash key = key_of_edits(fix); latest_.first != key)
        latest_ = {key, examine(with_fix(now_.files, fix))};
    return latest_.second;
}

std::string FixTrial::objection_to(std::span<const Finding* const> mended) {
    const Fix fix = joined_fixes(mended);
    const auto judge = [&]() -> std::string {
        const Version& next = after(fix);
        for (const auto& [key, words] : next.errors) {
            if (next.errors.count(key) > now_.errors.count(key))
                return "its fix would lead to an error in " + words;
        }
        const auto is_rarer = [&](Hash key) {
            return next.sightings.count(key) < now_.sightings.count(key);
        };
        const bool mends_all = std::ranges::all_of(mended, [&](const Finding* finding) {
            return std::ranges::any_of(sightings_of(*finding), is_rarer);
        });
        return mends_all ? error_of_new_option(next) : "its fix would not mend it";
    };
    const Hash key = combine(key_of_edits(fix), mended.size());
    if (const auto known = objections_.find(key); known != objections_.end()) return known->second;
    try {
        return objections_[key] = judge();
    } catch (const Failure& failure) {
        return fmt::format("after its fix, {}", failure.what());
    }
}

void FixTrial::accept(std::span<const Finding* const> mended) {
    now_ = after(joined_fixes(mended));
    latest_ = {};
    objections_.clear();
}

}  // namespace shaderpack
