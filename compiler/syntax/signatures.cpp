#include "compiler/syntax/signatures.h"

#include <algorithm>
#include <map>

#include "compiler/source/text.h"
#include "compiler/syntax/built_ins.h"
#include "compiler/syntax/value_type.h"

namespace shaderpack {
namespace {

int distance_between(const std::string& argument, const std::string& parameter) {
    if (argument.empty() || argument == parameter) return 0;
    const ValueType given = type_named(Symbol::intern(argument));
    const ValueType taken = type_named(Symbol::intern(parameter));
    if (!given.is_plain() || !taken.is_plain()) return 6;
    if (given.size != taken.size) return 3 + (given.scalar != taken.scalar ? 1 : 0);
    return given.is_integer() && given.scalar < taken.scalar ? 1 : 2;
}

std::string vector_name(std::string_view prefix, int size) {
    if (size > 1) return fmt::format("{}vec{}", prefix, size);
    return prefix.empty() ? "float" : prefix == "i" ? "int" : prefix == "u" ? "uint" : "bool";
}

/// The table's own shorthand: one letter for a generic type, and `#` for a texture's dimensions.
std::string spelt_out(std::string_view type, int dimensions) {
    static const std::map<std::string_view, std::string_view> letters = {
        {"T", "genType"}, {"I", "genIType"}, {"U", "genUType"}, {"B", "genBType"}};
    if (const auto generic = letters.find(type); generic != letters.end())
        return std::string(generic->second);
    if (type.ends_with("vec#")) return vector_name(type.substr(0, type.size() - 4), dimensions);
    std::string text(type);
    std::ranges::replace(text, '#', static_cast<char>('0' + dimensions));
    return text;
}

CallForm read_form(std::string_view form, int dimensions) {
    const std::size_t open = form.find('(');
    CallForm signature{spelt_out(form.substr(0, open), dimensions)};
    for (const std::string_view parameter :
         split(form.substr(open + 1, form.size() - open - 2), ',')) {
        const std::vector<std::string_view> words = split_words(parameter);
        if (words.empty()) continue;
        const std::string type = spelt_out(words[words.size() - 2], dimensions);
        signature.parameters.push_back(
            {type, fmt::format("{}{}{} {}", words.size() > 2 ? words[0] : "",
                               words.size() > 2 ? " " : "", type, words.back())});
    }
    return signature;
}

std::string instance_of(std::string_view type, int size, std::string_view prefix) {
    if (consume(type, "gen")) return vector_name(to_lower(type.substr(0, type.find('T'))), size);
    if (type.ends_with("vec") || type == "mat") return fmt::format("{}{}", type, std::max(size, 2));
    return consume(type, "g") ? fmt::format("{}{}", prefix, type) : std::string(type);
}

}  // namespace

std::string CallForm::parameter_types() const {
    std::vector<std::string> types;
    types.reserve(parameters.size());
    for (const Parameter& parameter : parameters) types.push_back(parameter.type);
    return '(' + join(types, ", ") + ')';
}

std::string CallForm::text(std::string_view name) const {
    std::vector<std::string> texts;
    texts.reserve(parameters.size());
    for (const Parameter& parameter : parameters) texts.push_back(parameter.text);
    return fmt::format("{} {}({})", result, name, join(texts, ", "));
}

int CallForm::distance_from(std::span<const std::string> arguments) const {
    int distance = 5 * static_cast<int>(std::abs(std::ssize(arguments) - std::ssize(parameters)));
    for (std::size_t i = 0; i < std::min(arguments.size(), parameters.size()); ++i)
        distance += distance_between(arguments[i], parameters[i].type);
    return distance;
}

CallForm signature_of(const Declaration& function) {
    const Node prototype =
        function.kind == NodeKind::Function ? function.root().first() : function.root();
    CallForm signature{std::string(prototype.first().symbol().text())};
    for (Node parameter = prototype.first().next(); parameter; ++parameter) {
        if (parameter.first().symbol() == "void"_k) continue;
        auto& [type, text] = signature.parameters.emplace_back();
        type = parameter.first().symbol().text();
        for (const Symbol token : parameter.tokens()) {
            if (token == "["_k) type += "[]";
            if (token.is_word() && !text.empty() && text.back() != '[') text += ' ';
            text += token.text();
        }
    }
    return signature;
}

std::vector<CallForm> built_in_forms(std::string_view name) {
    std::vector<CallForm> forms;
    const BuiltInFunction* function = find_built_in_function(name);
    for (const std::string_view form : split(function != nullptr ? function->forms : "", ';')) {
        for (const int dimensions : {2, 3, 1}) {
            if (!form.empty() && (dimensions == 2 || contains(form, '#')))
                forms.push_back(read_form(trim(form), dimensions));
        }
    }
    return forms;
}

std::vector<CallForm> instances_of(const CallForm& form) {
    std::vector<CallForm> instances;
    for (const std::string_view prefix : {"", "i", "u"}) {
        for (const int size : {1, 2, 3, 4}) {
            CallForm instance = form;
            for (CallForm::Parameter& parameter : instance.parameters)
                parameter.type = instance_of(parameter.type, size, prefix);
            if (std::ranges::count(instances, instance.parameter_types(),
                                   &CallForm::parameter_types) == 0)
                instances.push_back(std::move(instance));
        }
    }
    return instances;
}

}  // namespace shaderpack
