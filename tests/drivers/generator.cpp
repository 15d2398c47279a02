#include "tests/drivers/generator.h"

#include <map>
#include <random>
#include <set>

#include "compiler/preprocess/scanner.h"
#include "compiler/source/disk.h"
#include "compiler/source/text.h"
#include "tests/drivers/probe.h"

namespace shaderpack::testing {
namespace {

/// The standard fixes the engine's numbers, and not those of its distributions.
template <typename List>
const auto& one_of(const List& list, std::mt19937& random) {
    return list[random() % list.size()];
}

class Grammar {
public:
    Grammar() : text_(read_text_file(SHADERPACK_SOURCE_DIR "/tests/drivers/grammar.txt")) {
        std::string_view name;
        for (std::string_view line : split(text_, '\n')) {
            if (consume(line, "[")) {
                name = line.substr(0, line.find(']'));
                choices_[name] = split_words(line.substr(name.size() + 1));
            } else if (!line.empty() && !line.starts_with('#')) {
                choices_[name].push_back(line);
            }
        }
    }

    std::string draw(std::string_view name, std::mt19937& random) {
        repeated_.clear();
        return expand(name, random);
    }

private:
    std::string expand(std::string_view list, std::mt19937& random) {
        std::string result;
        for (std::string_view rest = one_of(choices_.at(list), random); !rest.empty();) {
            if (!consume(rest, "$")) {
                if (rest[0] != '\'') result += rest[0];
                rest.remove_prefix(1);
                continue;
            }
            const bool repeats = consume(rest, "$");
            const std::string_view name(rest.begin(),
                                        std::ranges::find_if_not(rest, is_word_character));
            rest.remove_prefix(name.size());
            if (repeats && !repeated_.contains(name)) repeated_.emplace(name, expand(name, random));
            result += repeats ? repeated_[name] : expand(name, random);
        }
        return result;
    }

    std::string text_;
    std::map<std::string_view, std::vector<std::string_view>> choices_;
    std::map<std::string_view, std::string> repeated_;
};

/// Makes a slip that an author could make at one token, if there is one to make there.
void slip(Lines& words, std::size_t at, std::mt19937& random) {
    static const std::vector<std::vector<std::string_view>> alikes = {
        split_words("float int uint bool vec2 vec3 vec4 ivec2 ivec3 uvec2 mat3 mat4"),
        split_words("+ - * / %"),
        split_words("< > <= == != && ||"),
        split_words("= += *= /="),
        split_words("x y z w xy xz zw xyz rgb a"),
        split_words("abs floor fract sqrt exp2 normalize length sin"),
        split_words("min max pow dot mod step distance"),
        split_words("mix clamp smoothstep"),
        split_words("texture textureLod texelFetch"),
        split_words("const in out inout flat uniform")};
    std::string& word = words[at];
    const Symbol token = Symbol::intern(word);
    const auto alike =
        std::ranges::find_if(alikes, [&](auto& list) { return contains(list, word); });
    const bool is_cast = token.kind() == SymbolKind::Type && words[at + 1] == "(";
    if ((is_cast || token.kind() == SymbolKind::Qualifier) && random() % 2 == 0) {
        word.clear();
    } else if (alike != alikes.end()) {
        word = one_of(*alike, random);
    } else if (token.is_number()) {
        word = std::to_string(leading_integer(token)) + one_of(Lines{"", "", ".0", "u"}, random);
    } else if (token.kind() == SymbolKind::Identifier) {
        const std::string& earlier = words[at - random() % std::min<std::size_t>(at + 1, 60)];
        if (Symbol::intern(earlier).kind() == SymbolKind::Identifier) word = earlier;
    }
}

std::string with_one_slip(std::string_view stage, std::mt19937& random) {
    const std::size_t header = stage.find('\n', stage.rfind('#')) + 1;
    Lines words;
    for (const Token& token : scan_fragment(stage.substr(header)))
        words.emplace_back(token.symbol.text());
    for (bool changed = false; !changed;) {
        const std::size_t at = random() % (words.size() - 1);
        const std::string before = words[at];
        slip(words, at, random);
        changed = words[at] != before;
    }
    return std::string(stage.substr(0, header)) + join(words, " ");
}

Files mutation_of(std::filesystem::path fragment, std::mt19937& random) {
    Files files = {{"final.fsh", read_text_file(fragment)}};
    files["final.vsh"] = read_text_file(fragment.replace_extension("vert"));
    std::string& stage = files[random() % 4 == 0 ? "final.vsh" : "final.fsh"];
    stage = with_one_slip(stage, random);
    return files;
}

}  // namespace

std::vector<DrawnProgram> draw_programs(std::uint32_t seed, std::size_t count,
                                        const std::filesystem::path& stages) {
    std::vector<std::filesystem::path> fragments;
    for (const auto& entry : std::filesystem::directory_iterator(stages)) {
        if (entry.path().extension() == ".frag") fragments.push_back(entry.path());
    }
    std::ranges::sort(fragments);

    Grammar grammar;
    std::mt19937 random(seed);
    std::set<Files> seen;
    std::vector<DrawnProgram> programs;
    while (programs.size() < count) {
        const std::string family = grammar.draw("family", random);
        Files files = family == "mutation" ? mutation_of(one_of(fragments, random), random)
                                           : files_of_probe(grammar.draw(family, random));
        if (seen.insert(files).second) programs.push_back({family, std::move(files)});
    }
    return programs;
}

}  // namespace shaderpack::testing
