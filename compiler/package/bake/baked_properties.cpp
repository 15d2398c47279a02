#include "compiler/package/bake/baked_properties.h"

#include <fmt/core.h>

#include "compiler/pack/configuration.h"
#include "compiler/package/bake/residue.h"
#include "compiler/source/text.h"

namespace shaderpack {
namespace {

/// In a properties file the options are macros that the loader defines.
std::string option_definitions(const std::set<Symbol>& named, const Configuration& configuration) {
    std::string text;
    for (const Option& option : configuration.pack->options.all()) {
        const std::string_view value = value_of(option, configuration.settings);
        if (!named.contains(option.name) || (option.is_boolean && value != "true")) continue;
        text += fmt::format("#define {} {}\n", option.name.text(), option.is_boolean ? "1" : value);
    }
    return text;
}

class PropertiesBaker {
public:
    explicit PropertiesBaker(const Configuration& configuration)
        : configuration_(configuration), pack_(*configuration.pack), owners_(pack_) {}

    BakedProperties run() {
        if (const LexedFile* file = pack_.properties_file("shaders.properties")) {
            for (const Piece& piece : residue_of(*file)) add(piece);
        }
        if (is_continued_) text_ += "#\n";
        for (const Property& entry : pack_.raw_properties.entries) {
            if (entry.key.text().starts_with("iris.features."))
                text_ += fmt::format("{}={}\n", entry.key.text(), entry.value.text());
        }
        if (const Profile* profile =
                matching_profile(pack_.profiles, pack_.options, configuration_.settings)) {
            for (const std::string& path : profile->disabled_programs) {
                text_ += fmt::format("program.{}.enabled=false\n", path);
                uncertain_.erase(path);
            }
        }
        BakedProperties result{option_definitions(named_, configuration_) + text_,
                               configuration_.disabled_programs};
        for (const std::string& path : uncertain_) result.disabled_programs.erase(path);
        return result;
    }

private:
    Residue residue_of(const LexedFile& file) {
        owners_.add(file);
        for (const Option& option : pack_.options.all()) owners_.add(option.name);
        Knowledge knowledge(owners_, configuration_.settings, *file.source);
        for (const Option& option : pack_.options.all()) {
            const Macro* macro = pack_.properties_macros->find(option.name);
            if (macro->option != Macro::Option::None) knowledge.define(*macro);
        }
        return specialize(file, knowledge);
    }

    void add(Piece piece) {
        if (piece.kind == Piece::Kind::Text) {
            for (const Token& token : piece.tokens)
                token.symbol.text() == "\n" ? end_line() : line_.push_back(token);
            return;
        }
        depth_ += piece.kind == Piece::Kind::If ? 1 : piece.kind == Piece::Kind::Endif ? -1 : 0;
        std::vector<Token> tokens(piece.tokens.begin(), piece.tokens.end());
        if (piece.kind == Piece::Kind::Define) spell_out_switches(tokens);
        if (piece.name) redefined_.insert(piece.name);
        for (const Token& token : tokens) named_.insert(token.symbol);
        piece.tokens = tokens;
        text_ += directive_line(piece, owners_) + '\n';
    }

    /// In `program.*.enabled` a switch that is off is false, but a name that is no option is true.
    void spell_out_switches(std::vector<Token>& tokens) const {
        for (Token& token : tokens) {
            const Option* option = pack_.options.find(token.symbol.text());
            if (option != nullptr && option->is_boolean && !redefined_.contains(token.symbol) &&
                value_of(*option, configuration_.settings) != "true")
                token.symbol = "false"_k;
        }
    }

    std::string line_text() const {
        std::string text;
        for (const Token& token : line_) text += token.symbol.text();
        return text;
    }

    void end_line() {
        const std::string written = line_text();
        if (!is_continued_) key_ = written.substr(0, written.find_first_of("=: \t"));
        if (key_.starts_with("program.") && key_.ends_with(".enabled")) freeze_switch(written);
        if (!is_raw_key(key_) && (is_continued_ || !written.empty())) {
            // A comment ends a continued entry, as the line that this stands for did.
            text_ += (written.empty() ? "#" : line_text()) + '\n';
            for (const Token& token : line_) named_.insert(token.symbol);
        }
        is_continued_ = (written.size() - (written.find_last_not_of('\\') + 1)) % 2 == 1;
        line_.clear();
    }

    void freeze_switch(const std::string& written) {
        const std::string path = key_.substr(8, key_.size() - 16);
        bool is_certain = depth_ == 0 && !is_continued_ && !written.ends_with('\\');
        std::size_t offset = 0;
        for (const Token& token : line_) {
            const Symbol word = token.symbol;
            if (offset >= key_.size() && word.kind() == SymbolKind::Identifier)
                is_certain &=
                    pack_.options.find(word.text()) != nullptr && !redefined_.contains(word);
            offset += word.text().size();
        }
        if (is_certain) {
            uncertain_.erase(path);
        } else {
            uncertain_.insert(path);
        }
        spell_out_switches(line_);
        // The program's files go, and only a plain `false` makes sense without them.
        const std::size_t equals = written.find('=');
        if (is_certain && equals != std::string::npos &&
            !is_program_enabled(trim(std::string_view(written).substr(equals + 1)), pack_.options,
                                configuration_.settings))
            line_ = {{Symbol::intern(key_ + " = false")}};
    }

    const Configuration& configuration_;
    const Pack& pack_;
    MacroOwners owners_;
    std::string text_;
    std::vector<Token> line_;
    std::string key_;  ///< Of the entry that the line is part of.
    bool is_continued_ = false;
    int depth_ = 0;  ///< Of the conditions that stay.
    std::set<Symbol> named_;
    std::set<Symbol> redefined_;
    std::set<std::string> uncertain_;  ///< Programs whose last switch depends on the installation.
};

}  // namespace

BakedProperties bake_shader_properties(const Configuration& configuration) {
    return PropertiesBaker(configuration).run();
}

std::string with_options_defined(const SourceFile& file, const Configuration& configuration) {
    const std::unique_ptr<LexedFile> lexed = lex_properties(file);
    std::set<Symbol> named;
    for (const Token& token : lexed->tokens) named.insert(token.symbol);
    return option_definitions(named, configuration) += file.text();
}

}  // namespace shaderpack
