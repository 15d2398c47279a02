#include "compiler/pack/options.h"

#include <algorithm>
#include <bit>
#include <map>

#include <tsl/robin_set.h>

#include "compiler/pack/option_line.h"
#include "compiler/preprocess/macro_definition.h"
#include "compiler/source/parallel.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

struct FoundLine {
    std::size_t index;
    OptionLine option;
};

struct ScannedFile {
    GraphFile* file;
    std::vector<FoundLine> lines;
    std::vector<std::string_view> switch_references;
};

void scan(ScannedFile& scanned) {
    const auto& lines = scanned.file->source->lines();
    for (std::size_t index = 0; index < lines.size(); ++index) {
        const std::string_view line = trim(lines[index]);
        if (line.empty() || (line[0] != '#' && line[0] != '/' && line[0] != 'c')) continue;
        if (const auto option = read_option_line(line)) scanned.lines.push_back({index, *option});
        if (const auto name = read_switch_reference(line); !name.empty())
            scanned.switch_references.push_back(name);
    }
}

using OptionKey = std::pair<std::string_view, bool>;  ///< The name, and whether it is a boolean.
using OptionMap = std::map<OptionKey, Option>;

/// With three or more clashing declarations, whether an option survives depends on the order of the
/// files, which in Iris is that of a Java hash map of their paths.
void sort_as_iris_does(std::vector<ScannedFile>& files) {
    const std::size_t buckets =
        std::max<std::size_t>(16, std::bit_ceil((files.size() * 4 + 2) / 3));
    const auto bucket = [&](const ScannedFile& scanned) {
        std::string_view path = scanned.file->source->path();
        consume(path, "shaders");
        std::uint32_t hash = 0;
        for (const char c : path) hash = hash * 31 + static_cast<unsigned char>(c);
        hash += 31;
        return (hash ^ hash >> 16) % buckets;
    };
    std::stable_sort(files.begin(), files.end(),
                     [&](const auto& a, const auto& b) { return bucket(a) < bucket(b); });
}

Option make_option(const OptionLine& line, const SourceFile& source) {
    Option option{.name = Symbol::intern(line.name),
                  .is_boolean = line.is_boolean,
                  .is_constant = line.kind == MarkedLine::Kind::Constant,
                  .default_value = line.default_value,
                  .values = {"true", "false"},
                  .comment = std::string(line.comment),
                  .declarations = {source.location_of(line.name)}};
    if (line.is_boolean) return option;
    option.values = split(line.list, ' ');
    add_once(option.values, line.default_value);
    option.comment.erase(line.list.data() - line.comment.data() - 1, line.list.size() + 2);
    option.comment = std::string(trim(option.comment));
    return option;
}

void merge(OptionMap& options, Option option, std::vector<AmbiguousOption>& ambiguous) {
    const OptionKey key{option.name.text(), option.is_boolean};
    const auto existing = options.find(key);
    if (existing == options.end()) {
        options.emplace(key, std::move(option));
        return;
    }
    Option& kept = existing->second;
    if (kept.default_value != option.default_value) {
        ambiguous.push_back({option.name, kept.declarations[0], option.declarations[0]});
        options.erase(existing);
        return;
    }
    // The first declaration that has a comment supplies the list.
    if (kept.comment.empty()) std::swap(kept, option);
    kept.declarations.insert(kept.declarations.end(), option.declarations.begin(),
                             option.declarations.end());
}

std::optional<Symbol> value_in(const Settings& settings, Symbol option) {
    for (const Setting& setting : settings) {
        if (setting.option == option) return setting.value;
    }
    return {};
}

}  // namespace

Options::Options(IncludeGraph& graph, unsigned threads) {
    std::vector<ScannedFile> files;
    for (GraphFile& file : graph.files()) files.push_back({&file});
    parallel_for(files.size(), threads, [&](std::size_t index, unsigned) { scan(files[index]); });
    tsl::robin_set<std::string_view> referenced;
    for (const ScannedFile& scanned : files)
        referenced.insert(scanned.switch_references.begin(), scanned.switch_references.end());

    sort_as_iris_does(files);
    OptionMap found;
    for (const ScannedFile& scanned : files) {
        OptionMap in_file;
        for (const auto& [index, line] : scanned.lines) {
            if (line.is_boolean && !referenced.contains(line.name)) continue;
            merge(in_file, make_option(line, *scanned.file->source), ambiguous_);
        }
        for (auto& [key, option] : in_file) merge(found, std::move(option), ambiguous_);
    }

    for (const ScannedFile& scanned : files) {
        for (const auto& [index, line] : scanned.lines) {
            const auto option = found.find({line.name, line.is_boolean});
            if (option == found.end()) continue;
            scanned.file->option_lines.push_back(
                {index, line.kind, line.marked, option->second.name});
        }
    }
    for (auto& [key, option] : found) options_.push_back(std::move(option));
}

std::span<const Option> Options::named(std::string_view name) const {
    const auto first =
        std::partition_point(options_.begin(), options_.end(),
                             [&](const Option& option) { return option.name.text() < name; });
    return {first, std::find_if(first, options_.end(),
                                [&](const Option& option) { return option.name.text() != name; })};
}

const Option* Options::find(std::string_view name) const {
    const std::span<const Option> options = named(name);
    return options.empty() ? nullptr : options.data();
}

void Options::set(Settings& settings, std::string_view name, std::string_view value) const {
    const std::span<const Option> options = named(name);
    std::erase_if(settings, [&](const Setting& setting) { return setting.option.text() == name; });
    const auto changed = std::find_if(options.begin(), options.end(), [&](const Option& option) {
        return value != option.default_value &&
               (!option.is_boolean || contains(option.values, value));
    });
    if (changed == options.end()) return;
    const auto position =
        std::partition_point(settings.begin(), settings.end(),
                             [&](const Setting& setting) { return setting.option.text() < name; });
    settings.insert(
        position,
        {changed->name, Symbol::intern(value),
         std::make_shared<Macro>(make_macro(changed->name, value, changed->declarations[0]))});
}

std::string Options::suggest(std::string_view name) const {
    Suggestion suggestion(name);
    for (const Option& option : options_) suggestion.consider(option.name.text());
    return suggestion.question();
}

std::optional<std::string_view> find_value(const Option& option, std::string_view text) {
    const std::optional<double> number = parse_number(text);
    std::optional<std::string_view> found;
    for (const std::string_view value : option.values) {
        if (value == text) return value;
        if (!found && number && parse_number(value) == number) found = value;
    }
    return found;
}

std::string describe_values(const Option& option) {
    return "its values are " +
           list_in_words(std::vector<std::string>(option.values.begin(), option.values.end()), 12);
}

std::string_view value_of(const Option& option, const Settings& settings) {
    for (const Setting& setting : settings) {
        if (setting.option == option.name) return setting.value.text();
    }
    return option.default_value;
}

bool agree_on(const Settings& a, const Settings& b, std::span<const Symbol> options) {
    const auto covered_by = [&](const Settings& some, const Settings& others) {
        return std::all_of(some.begin(), some.end(), [&](const Setting& setting) {
            return value_in(others, setting.option) == setting.value ||
                   !std::binary_search(options.begin(), options.end(), setting.option);
        });
    };
    return covered_by(a, b) && covered_by(b, a);
}

std::string describe_settings(const Settings& settings) {
    std::vector<std::string> words;
    for (const Setting& setting : settings)
        words.push_back(fmt::format("{}={}", setting.option.text(), setting.value.text()));
    return join(words, " ");
}

bool same_settings(const Settings& a, const Settings& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](const Setting& x, const Setting& y) {
                          return x.option == y.option && x.value == y.value;
                      });
}

}  // namespace shaderpack
