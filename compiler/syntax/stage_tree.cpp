#include "compiler/syntax/stage_tree.h"

#include <algorithm>

#include <fmt/core.h>

#include "compiler/preprocess/origin.h"
#include "compiler/source/failure.h"
#include "compiler/source/text.h"
#include "compiler/syntax/syntax_error.h"

namespace shaderpack {
namespace {

constexpr int glsl_versions[] = {100, 110, 120, 130, 140, 150, 300, 310, 320,
                                 330, 400, 410, 420, 430, 440, 450, 460};

class HeaderReader {
public:
    HeaderReader(StageTree& tree, const SourceMap& sources) : tree_(tree), sources_(sources) {}

    std::optional<Diagnostic> read() {
        const auto& header = tree_.source->header;
        const auto is_version = [](const KeptStep& line) {
            return line.step->kind == Step::Kind::VersionLine;
        };
        const auto version = std::find_if(header.begin(), header.end(), is_version);
        if (version == header.end()) {
            return error(Rule::InvalidVersion, tree_.file->place_of(tree_.file->lines()[0]),
                         "this stage has no `#version` line",
                         "start it with a line such as `#version 330 compatibility`, with no space "
                         "after the `#`");
        }
        if (version != header.begin()) {
            return fault(Rule::InvalidVersion, *version,
                         "`#version` must come before every `#extension`");
        }
        if (auto problem = read_version(*version)) return problem;
        for (const KeptStep& line : std::span(header).subspan(1)) {
            if (is_version(line)) return repeated_version(line);
            if (auto problem = read_extension(line)) return problem;
        }
        return std::nullopt;
    }

private:
    Diagnostic fault(Rule rule, const KeptStep& line, Message message,
                     std::string help = {}) const {
        return error(rule, place_of_directive(line.step->location, sources_), std::move(message),
                     std::move(help));
    }

    Diagnostic repeated_version(const KeptStep& line) const {
        Diagnostic diagnostic =
            fault(Rule::InvalidVersion, line, "this stage has a second `#version` line");
        diagnostic.related.push_back(
            {"the first is here", place_of_directive(tree_.version_location, sources_)});
        return diagnostic;
    }

    std::optional<Diagnostic> read_version(const KeptStep& line) {
        const std::span<const Token> words = line.file->tokens_of(*line.step);
        const auto number = words.empty() ? std::nullopt : parse_integer(words[0].symbol.text());
        if (words.size() > 1) tree_.profile = words[1].symbol;
        const bool known_profile = !tree_.profile || tree_.profile == "core"_sym ||
                                   tree_.profile == "compatibility"_sym ||
                                   tree_.profile == "es"_sym;
        if (!number || !contains(glsl_versions, *number) || !known_profile || words.size() > 2) {
            return fault(Rule::InvalidVersion, line, "this is not a version of GLSL",
                         "write a number such as 120, 330 or 460, then `core` or `compatibility` "
                         "if you like; macros are not expanded here");
        }
        tree_.version = static_cast<int>(*number);
        tree_.version_location = line.step->location;
        return std::nullopt;
    }

    std::optional<Diagnostic> read_extension(const KeptStep& line) {
        const std::span<const Token> words = line.file->tokens_of(*line.step);
        const std::array behaviours = {"enable"_sym, "require"_sym, "warn"_sym, "disable"_sym};
        if (words.size() != 3 || !words[0].symbol.is_word() || words[1].symbol != ":"_k ||
            !contains(behaviours, words[2].symbol)) {
            return fault(Rule::SyntaxError, line, "this `#extension` line cannot be read",
                         "write `#extension GL_name : enable`, or `require`, `warn` or `disable`");
        }
        tree_.extensions.push_back({words[0].symbol, words[2].symbol, words[0].location});
        return std::nullopt;
    }

    StageTree& tree_;
    const SourceMap& sources_;
};

}  // namespace

Hash StageTree::header_hash() const {
    Hash result =
        combine(static_cast<Hash>(stage) << 32 | static_cast<Hash>(version), profile.id());
    for (const Extension& extension : extensions) {
        result = combine(result, Hash{extension.name.id()} << 32 | extension.behaviour.id());
    }
    return combine(result, tolerated.bits);
}

Hash StageTree::hash() const {
    std::vector<Hash> hashes;
    hashes.reserve(items.size());
    for (const Item& item : items) hashes.push_back(item->hash);
    return hash_of(std::span(hashes), header_hash());
}

std::optional<StageTree> parse_stage(std::shared_ptr<const Preprocessed> source, Stage stage,
                                     const SourceFile& file, SyntaxStore& store,
                                     const SourceMap& sources, Diagnostics& diagnostics) {
    StageTree tree{.stage = stage, .source = std::move(source), .file = &file};
    if (auto problem = HeaderReader(tree, sources).read()) {
        diagnostics.push_back(std::move(*problem));
        return std::nullopt;
    }
    tree.keywords = keywords_of(tree.version);

    std::vector<Symbol> symbols(tree.source->tokens.size());
    std::transform(tree.source->tokens.begin(), tree.source->tokens.end(), symbols.begin(),
                   [](const Token& token) { return token.symbol; });
    try {
        tree.items = store.parse_all(symbols, tree.keywords);
    } catch (const Failure& limit) {
        throw Failure("{}: {}", file.path(), limit.what());
    }
    // After one syntax error the brackets cannot be trusted, so later ones may be echoes of it.
    for (const Item& item : tree.items) {
        if (!item->error) continue;
        diagnostics.push_back(describe_syntax_error(item, *tree.source, tree.keywords, sources));
        return std::nullopt;
    }
    return tree;
}

bool enables(const StageTree& tree, Symbol extension) {
    return std::ranges::any_of(tree.extensions, [&](const Extension& each) {
        return each.name == extension && each.behaviour != "disable"_sym;
    });
}

void point_at(Diagnostic& diagnostic, const StageTree& tree, Site site, const SourceMap& sources) {
    const std::uint32_t origin =
        site.item == no_index ? no_index : tree.items[site.item].origin(site.token);
    if (origin == no_index) {
        diagnostic.place = tree.file->place_of(tree.file->lines()[0].substr(0, 0));
    } else {
        point_at_token(diagnostic, origin, *tree.source, sources);
    }
}

Place place_of(const StageTree& tree, Site site, const SourceMap& sources) {
    Diagnostic pointer;
    point_at(pointer, tree, site, sources);
    return std::move(pointer.place);
}

std::vector<Symbol> unused_function_names(const StageTree& tree) {
    thread_local SymbolMap<std::uint32_t> scratch;
    SymbolMap<std::uint32_t>& counts = scratch;
    counts.clear();
    for (const Item& item : tree.items) {
        if (item->kind == NodeKind::Function && item->function != "main"_k)
            counts[item->function] = 1;
    }
    for (const Item& item : tree.items) {
        for (const Declaration::Mention& mention : item->mentions) {
            if (counts.get(mention.name) != 0) counts[mention.name] += mention.count;
        }
    }
    std::vector<Symbol> unused = counts.keys();
    std::erase_if(unused, [&](Symbol name) { return counts.get(name) > 2; });
    std::sort(unused.begin(), unused.end());
    return unused;
}

Site find_declaration(const StageTree& tree, Symbol name) {
    for (std::uint32_t index = 0; index < tree.items.size(); ++index) {
        const Item& item = tree.items[index];
        if (!item->name_filter.may_have(name) || !contains(item->declares, name)) continue;
        for (const Name& each : item->names) {
            if (each.is_declaration() && item->tokens[each.token] == name)
                return {index, each.token};
        }
    }
    return {};
}

}  // namespace shaderpack
