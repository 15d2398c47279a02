#include "editors/lsp/completion.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "compiler/game/registries.h"
#include "compiler/pack/expression_functions.h"
#include "compiler/pack/menu.h"
#include "compiler/pack/uniform_table.h"
#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"
#include "editors/lsp/loader_words.h"
#include "editors/lsp/mentions.h"
#include "editors/lsp/visible_names.h"
#include "validator/rules/pack/property_table.h"

namespace shaderpack::lsp {
namespace {

/// As the protocol numbers them.
enum class ItemKind : std::uint8_t {
    Function = 3,
    Field = 5,
    Variable = 6,
    Module = 9,
    Property = 10,
    Value = 12,
    Keyword = 14,
    File = 17,
    Constant = 21,
    Struct = 22,
};

/// In the order of `Registry`.
constexpr std::string_view id_maps[] = {"shaders/block.properties", "shaders/item.properties",
                                        "shaders/entity.properties"};

class Completer {
public:
    Completer(Analysis& analysis, const Cursor& cursor, const Abilities& abilities)
        : analysis_(analysis), pack_(analysis.pack), cursor_(cursor), abilities_(abilities) {}

    Json run() {
        if (cursor_.kind == FileKind::Glsl) {
            complete_glsl();
        } else {
            complete_elsewhere();
        }
        return std::move(items_);
    }

private:
    using Kind = LoaderWord::Kind;

    void add(std::string_view label, ItemKind kind, std::string_view detail = {},
             std::string_view note = {}) {
        if (!labels_.emplace(label).second) return;
        Json item = {
            {"label", label}, {"kind", kind}, {"sortText", fmt::format("{:05}", items_.size())}};
        if (!detail.empty()) item["detail"] = printable(detail);
        if (!note.empty())
            item["documentation"] = markup(std::string(note), abilities_.markdown_completion);
        if (replaced_) item["textEdit"] = {{"range", *replaced_}, {"newText", label}};
        items_.push_back(std::move(item));
    }

    template <typename Labels>
    void add_all(const Labels& labels, ItemKind kind) {
        for (const std::string_view label : labels) add(label, kind);
    }

    /// For labels that an editor would not take for one word.
    void replace_from(const char* start) {
        replaced_ = cursor_.text->index.range_of({start, cursor_.line.data() + cursor_.column});
    }

    void add_declared(Symbol name, ItemKind kind, Location location) {
        if (labels_.contains(name.text())) return;
        const std::string line = pack_.sources.place(location, 0).line_text;
        add(name.text(), kind, trim(std::string_view(line).substr(0, line.find('{'))));
    }

    void add_loader_words(std::initializer_list<Kind> kinds) {
        for (const LoaderWord& word : loader_words(pack_)) {
            if (!contains(kinds, word.kind)) continue;
            const bool is_variable = word.kind == Kind::Uniform || word.kind == Kind::Attribute;
            add(word.name,
                is_variable                      ? ItemKind::Variable
                : word.kind == Kind::PropertyKey ? ItemKind::Property
                                                 : ItemKind::Constant,
                word.declaration, word.note);
        }
    }

    void add_options() {
        for (const Option& option : pack_.options.all())
            add_declared(option.name, ItemKind::Constant, option.declarations[0]);
    }

    void add_macros() {
        for (const GraphFile& file : pack_.graph.files()) {
            if (cursor_.file == nullptr || !file.lexed || file.lexed->macros.empty() ||
                !analysis_.stages.meet(*cursor_.file, file))
                continue;
            for (const Macro& macro : file.lexed->macros)
                add_declared(macro.name, ItemKind::Constant, macro.location);
        }
    }

    void add_custom_uniforms() {
        for (const CustomUniform& each :
             analysis_.revision->setup().configuration.properties.uniforms)
            add(each.name, ItemKind::Variable, fmt::format("uniform {} {};", each.type, each.name));
    }

    void add_members() {
        const ValueType type =
            cursor_.file != nullptr ? type_before_dot(analysis_, cursor_) : ValueType();
        if (type.array_depth > 0 || type.columns > 0)
            return add("length", ItemKind::Function, "int length()");
        if (type.members) {
            for (const Node line : type.members) {
                for (Node member = line.kind() == NodeKind::Variables ? line.first().next()
                                                                      : Node();
                     member; ++member)
                    add(member.symbol().text(), ItemKind::Field, line.first().symbol().text());
            }
        } else if (type.size > 1) {
            add_swizzles(type);
        }
    }

    /// The components and their runs, and what can follow the letters typed so far.
    void add_swizzles(ValueType type) {
        const int size = type.size;
        const auto add_one = [&](const std::string& letters) {
            type.size = static_cast<int>(letters.size());
            add(letters, ItemKind::Field, name_of(type));
        };
        for (const std::string_view all : {"xyzw", "rgba", "stpq"}) {
            const std::string own(all.substr(0, size));
            for (int length = 1; length <= size; ++length) {
                for (int start = 0; start + length <= size; ++start)
                    add_one(own.substr(start, length));
            }
            if (size > 2 && all == "xyzw") add_one("xz");
            const std::string typed(cursor_.word);
            if (typed.empty() || typed.size() > 4 ||
                typed.find_first_not_of(own) != std::string::npos)
                continue;
            add_one(typed);
            for (const char next : typed.size() < 4 ? own : "") add_one(typed + next);
        }
    }

    /// A word of block.properties is `[minecraft:]name[:property=value]...`.
    void complete_id(Registry kind) {
        const std::string_view typed = cursor_.line.substr(0, cursor_.column);
        const bool is_first_line = first_line_of_entry().data() == cursor_.line.data();
        if (is_first_line && !contains(typed, '=')) return;
        std::string_view word = typed.substr(is_first_line ? typed.find('=') + 1 : 0);
        word = word.substr(word.find_last_of(" \t") + 1);
        consume(word, "minecraft:");
        const Version minecraft = pack_.environment.target.minecraft;
        if (!contains(word, ':')) {
            for (const std::string_view name :
                 kind == Registry::Block ? std::vector<std::string_view>() : game_names(kind))
                add(name, ItemKind::Value);
            for (const std::string_view name : kind == Registry::Entity
                                                   ? std::vector<std::string_view>()
                                                   : game_names(Registry::Block)) {
                if (block_states(name, minecraft) != nullptr) add(name, ItemKind::Value);
            }
            return;
        }
        const BlockStates* states = kind == Registry::Block
                                        ? block_states(word.substr(0, word.find(':')), minecraft)
                                        : nullptr;
        const std::string_view filter = word.substr(word.rfind(':') + 1);
        for (const auto& [property, values] : states != nullptr ? *states : BlockStates()) {
            if (!contains(filter, '=')) {
                add(property, ItemKind::Property, values);
            } else if (filter.substr(0, filter.find('=')) == property) {
                add_all(split(values, ','), ItemKind::Value);
            }
        }
    }

    void add_visible() {
        for (const auto& [symbol, role, location] : visible_names(analysis_, cursor_)) {
            add_declared(symbol,
                         role == Name::Role::DeclaresMember     ? ItemKind::Field
                         : role == Name::Role::DeclaresFunction ? ItemKind::Function
                         : role == Name::Role::DeclaresStruct   ? ItemKind::Struct
                                                                : ItemKind::Variable,
                         location);
        }
    }

    void complete_include(std::string_view before) {
        const std::size_t quote = before.find('"');
        if (quote == std::string_view::npos || before.rfind('"') != quote) return;
        replace_from(before.data() + quote + 1);
        for (std::string_view path : pack_.files.below("shaders")) {
            const GraphFile* file = pack_.graph.find(path);
            const bool is_include =
                path.ends_with(".glsl") ||
                (file != nullptr && analysis_.stages.includers(*file).size() > 1);
            if (is_include && path != cursor_.path() && consume(path, "shaders"))
                add(path, ItemKind::File);
        }
    }

    void complete_glsl() {
        const std::string_view before = trim(cursor_.before());
        if (before.starts_with("#include")) return complete_include(before);
        if (before == "#") {
            return add_all(split_words("define elif else endif error extension if ifdef ifndef "
                                       "include undef version"),
                           ItemKind::Keyword);
        }
        if (before.ends_with("/*") && cursor_.word.size() > 1)
            return add_loader_words({Kind::Directive});
        // The other characters that start a completion do so for paths and menus.
        const bool follows_sign = cursor_.word.empty() && !before.empty() &&
                                  contains(std::string_view("/\"[:"), cursor_.before().back());
        if (has_text(before, "//") || follows_sign) return;
        if (before.ends_with('.')) {
            const std::string_view object = before.substr(0, before.size() - 1);
            const auto start = std::find_if_not(object.rbegin(), object.rend(), is_word_character);
            if (start == object.rbegin() || !is_digit(*std::prev(start))) add_members();
            return;
        }
        const bool is_condition = before.starts_with("#if") || before.starts_with("#elif");
        if (!is_condition) add_visible();
        add_macros();
        add_options();
        if (is_condition) return add_loader_words({Kind::Macro});
        add_custom_uniforms();
        for (const std::string_view name : built_in_functions())
            add(name, ItemKind::Function, {}, find_built_in_function(name)->meaning);
        add_all(built_in_variables(), ItemKind::Variable);
        add_all(built_in_types(), ItemKind::Keyword);
        add_all(vocabulary::keywords, ItemKind::Keyword);
        add_all(vocabulary::qualifiers, ItemKind::Keyword);
        add_loader_words(
            {Kind::Uniform, Kind::Attribute, Kind::Directive, Kind::Format, Kind::Macro});
    }

    /// The line that starts the cursor's entry, which a `\` may have continued.
    std::string_view first_line_of_entry() const {
        const auto& lines = cursor_.text->index.lines();
        std::size_t line = cursor_.text->index.range_of(cursor_.line).start.line;
        while (line > 0 && trim(lines[line - 1]).ends_with('\\')) --line;
        return lines[line];
    }

    void complete_property() {
        const std::string_view first = first_line_of_entry();
        const std::string_view key = trim(first.substr(0, first.find('=')));
        if (first.data() == cursor_.line.data() && !key_at(cursor_).empty()) return complete_key();
        if (key.empty()) return complete_key();
        if (key.starts_with("uniform.") || key.starts_with("variable.")) {
            add_custom_uniforms();
            for (const BuiltinUniform& uniform : builtin_uniforms()) {
                if (uniform.in_expressions)
                    add(uniform.name, ItemKind::Variable, to_string(uniform.type));
            }
            for (const ExpressionFunction& function : expression_functions()) {
                if (is_word_character(function.name[0])) add(function.name, ItemKind::Function);
            }
        } else if (const PlainProperty* plain = find_named(plain_properties(), key);
                   plain != nullptr && !plain->values.empty()) {
            return add_all(split_words(plain->values), ItemKind::Value);
        } else if (key.starts_with("iris.features.")) {
            return add_all(feature_names(), ItemKind::Value);
        } else if (key.starts_with("profile.") && complete_option_value()) {
            return;
        }
        add_options();
    }

    void complete_key() {
        replace_from(cursor_.line.data() +
                     std::min(cursor_.line.find_first_not_of(" \t"), cursor_.column));
        add_loader_words({Kind::PropertyKey});
        add_all(property_families(), ItemKind::Property);
    }

    /// After `NAME=`.
    bool complete_option_value() {
        const std::string_view typed = cursor_.line.substr(0, cursor_.column);
        const std::string_view setting = typed.substr(typed.find_last_of(" \t") + 1);
        const std::size_t sign = setting.find_last_of("=:");
        if (sign == std::string_view::npos) return false;
        const std::string_view name = setting.substr(0, sign);
        const Option* option = pack_.options.find(name.substr(name.rfind('=') + 1));
        if (option == nullptr) return false;
        replace_from(setting.data() + sign + 1);
        add_all(option->values, ItemKind::Value);
        return true;
    }

    void complete_elsewhere() {
        const Subject subject = subject_after(cursor_.before(), cursor_.kind);
        if (subject == Subject::Screen) {
            const Menu menu(pack_);
            for (const Menu::Screen& screen : menu.screens) {
                if (!screen.name.empty()) add(screen.name, ItemKind::Module);
            }
        } else if (subject == Subject::Profile) {
            for (const Profile& profile : pack_.profiles) add(profile.name, ItemKind::Module);
        } else if (subject == Subject::Nothing || cursor_.path() == project_file) {
            return;
        } else if (trim(cursor_.line).starts_with('#')) {
            add_options();
            add_loader_words({Kind::Macro});
        } else if (cursor_.path() == "shaders/shaders.properties") {
            complete_property();
        } else if (const auto* map = std::ranges::find(id_maps, cursor_.path());
                   map != std::end(id_maps)) {
            complete_id(static_cast<Registry>(map - id_maps));
        } else if (cursor_.kind != FileKind::Properties) {
            add_options();
        }
    }

    Analysis& analysis_;
    const Pack& pack_;
    const Cursor& cursor_;
    const Abilities& abilities_;
    std::optional<Range> replaced_;
    std::set<std::string, std::less<>> labels_;
    Json items_ = Json::array();
};

}  // namespace

Json complete(Analysis& analysis, const Cursor& cursor, const Abilities& abilities) {
    return Completer(analysis, cursor, abilities).run();
}

}  // namespace shaderpack::lsp
