#include "renderer/play/live_text.h"

#include "compiler/syntax/live_code.h"

namespace shaderpack {
namespace {

constexpr std::uint32_t tokens_that_are_near = 120;
constexpr std::size_t longest_short_stage = 1500;

struct LiveLine {
    Hash hash;
    TokenRange tokens;  ///< In the preprocessed stage, as is the next.
    TokenRange declaration;
};

/// A mod's files move the locations in all that are loaded after them.
Hash hash_of_place(Location location, const SourceMap& sources) {
    if (!location) return 0;
    const SourceFile& file = sources.file_at(location);
    return hash_of(file.path(), location.offset - file.start().offset);
}

std::vector<LiveLine> live_lines(const ParsedStage& stage, const SourceMap& sources) {
    std::vector<LiveLine> lines;
    // What the loader reads of a stage counts as one more line.
    Hash of_directives = 0;
    for (const ConstDirective& constant : stage.directives.constants) {
        of_directives = hash_of(constant.name, of_directives);
        if (constant.format != nullptr)
            of_directives = hash_of(constant.format->name, of_directives);
        for (const double number : constant.numbers)
            of_directives = combine(of_directives, std::bit_cast<Hash>(number));
    }
    for (const int buffer : stage.directives.targets.value_or(RenderTargets()).buffers)
        of_directives = combine(of_directives, buffer + 1);
    lines.push_back({of_directives});
    if (!stage.tree) return lines;

    const LiveCode live(*stage.tree);
    for (std::size_t index = 0; index < stage.tree->items.size(); ++index) {
        const Item& item = stage.tree->items[index];
        if (!live.has(index) || item.first_token == no_index) continue;
        const TokenRange whole{item.first_token,
                               item.first_token + static_cast<std::uint32_t>(item->tokens.size())};
        for (std::uint32_t at = whole.begin; at < whole.end; ++at) {
            const Token& token = stage.source->tokens[at];
            if (token.starts_line || at == whole.begin)
                lines.push_back(
                    {hash_of_place(stage.source->site_of(token), sources), {at, at}, whole});
            lines.back().hash = combine(lines.back().hash, token.symbol.index());
            ++lines.back().tokens.end;
        }
    }
    return lines;
}

void add_names(std::set<Symbol>& names, const Preprocessed& source, TokenRange range) {
    for (std::uint32_t at = range.begin; at < range.end; ++at) {
        const Token& token = source.tokens[at];
        names.insert(token.symbol);
        for (std::uint32_t id = token.expansion; id != 0; id = source.expansions[id - 1].parent)
            names.insert(source.expansions[id - 1].macro);
    }
}

std::set<Hash> property_lines(const Configuration& configuration) {
    std::set<Hash> lines;
    for (const Property& entry : configuration.properties.all.entries)
        lines.insert(hash_of(entry.value.text(), hash_of(entry.key.text())));
    const PackFiles& files = configuration.pack->files;
    for (const char* map :
         {"shaders/block.properties", "shaders/item.properties", "shaders/entity.properties"}) {
        if (!files.has(map)) continue;
        for (const Setting& setting : configuration.settings) {
            if (has_text(files.entries().at(map).read(), setting.option.text()))
                lines.insert(combine(setting.option.index(), setting.value.index()));
        }
    }
    return lines;
}

template <typename Visit>
void for_each_stage(const Configuration& configuration, std::string_view folder, Frontend& frontend,
                    Visit visit) {
    for (const Program& program : list_programs(configuration, folder).programs) {
        if (program.is_incomplete()) continue;
        const ParsedProgram parsed = frontend.parse(configuration, program);
        for (std::size_t index = 0; index < parsed.size(); ++index)
            visit(program.stages[index].file, *parsed[index]);
    }
}

void add_missing(std::set<Hash>& result, const std::set<Hash>& some, const std::set<Hash>& from) {
    std::ranges::set_difference(some, from, std::inserter(result, result.end()));
}

}  // namespace

void add_sources_of_custom_uniforms(std::set<Symbol>& names, const ShaderProperties& properties) {
    for (std::size_t before = 0; std::exchange(before, names.size()) != names.size();) {
        for (const CustomUniform& custom : properties.uniforms) {
            if (!names.contains(Symbol::intern(custom.name))) continue;
            std::string text = properties.all.entries[custom.entry].value.text();
            std::ranges::replace_if(text, std::not_fn(is_word_character), ' ');
            for (const std::string_view word : split_words(text))
                names.insert(Symbol::intern(word));
        }
    }
}

LiveText::LiveText(const Configuration& configuration, std::string folder, Frontend& frontend)
    : folder_(std::move(folder)), properties_(property_lines(configuration)) {
    for_each_stage(
        configuration, folder_, frontend, [&](const GraphFile* file, const ParsedStage& stage) {
            Text& text = stages_[file];
            text.content = stage.content;
            for (const LiveLine& line : live_lines(stage, configuration.pack->sources)) {
                text.lines.insert(line.hash);
                tokens_ += line.tokens.end - line.tokens.begin;
                // One line can declare uniforms that are read and others that are not.
                if (line.tokens.end > 0 &&
                    stage.source->tokens[line.declaration.begin].symbol != "uniform"_k)
                    add_names(names_, *stage.source, line.tokens);
            }
            options_read_.insert(stage.source->options.begin(), stage.source->options.end());
        });
    add_sources_of_custom_uniforms(names_, configuration.properties);
}

TextChange LiveText::change_to(const Configuration& other, Frontend& frontend) const {
    TextChange change;
    const std::set<Hash> properties = property_lines(other);
    add_missing(change.added, properties, properties_);
    add_missing(change.removed, properties_, properties);
    for (const CustomUniform& custom : other.properties.uniforms) {
        const Property& entry = other.properties.all.entries[custom.entry];
        if (change.added.contains(hash_of(entry.value.text(), hash_of(entry.key.text()))))
            change.names_near.insert(Symbol::intern(custom.name));
    }

    std::set<const GraphFile*> kept;
    std::set<Symbol> names_in_short_stages;
    bool is_in_long_stage = false;
    for_each_stage(other, folder_, frontend, [&](const GraphFile* file, const ParsedStage& stage) {
        static const Text absent;
        kept.insert(file);
        const Text& old = stages_.contains(file) ? stages_.at(file) : absent;
        for (const Symbol option : stage.source->options) {
            if (!options_read_.contains(option)) change.options_exposed.insert(option);
        }
        if (old.content == stage.content) return;

        const std::vector<LiveLine> lines = live_lines(stage, other.pack->sources);
        std::set<Hash> hashes;
        std::size_t length = 0;
        for (const auto& [hash, tokens, declaration] : lines) {
            hashes.insert(hash);
            length += tokens.end - tokens.begin;
            if (old.lines.contains(hash)) continue;
            change.added.insert(hash);
            add_names(change.options_exposed, *stage.source, tokens);
            add_names(
                change.names_near, *stage.source,
                {tokens.begin - std::min(tokens_that_are_near, tokens.begin - declaration.begin),
                 std::min(tokens.end + tokens_that_are_near, declaration.end)});
        }
        add_missing(change.removed, old.lines, hashes);
        // The first line is that of the directives.
        const auto is_old = [&](const LiveLine& line) { return old.lines.contains(line.hash); };
        const bool has_same_code = hashes.size() == old.lines.size() &&
                                   std::all_of(lines.begin() + 1, lines.end(), is_old);
        if (has_same_code) return;
        change.tokens_to_compile += length;
        if (length > longest_short_stage) {
            is_in_long_stage = true;
        } else {
            for (const LiveLine& line : lines)
                add_names(names_in_short_stages, *stage.source, line.tokens);
        }
    });
    if (!names_in_short_stages.empty() && (!is_in_long_stage || tokens_ <= few_tokens)) {
        change.is_in_short_stage = true;
        change.names_near.merge(names_in_short_stages);
    }
    for (const auto& [file, text] : stages_) {
        if (!kept.contains(file)) change.removed.insert(text.lines.begin(), text.lines.end());
    }
    add_sources_of_custom_uniforms(change.names_near, other.properties);
    std::erase_if(change.options_exposed,
                  [&](Symbol name) { return other.pack->options.find(name.text()) == nullptr; });
    return change;
}

}  // namespace shaderpack
