#include "compiler/findings/message.h"

#include <fmt/args.h>

#include "compiler/source/text.h"

namespace shaderpack {

namespace {

void gather(const Message& message, bool from_lists, std::vector<std::string>& values) {
    for (const Fact& fact : message.facts) {
        if (fact.kind == Fact::Kind::Phrase) {
            gather(*fact.words, from_lists, values);
        } else if (from_lists == (fact.kind != Fact::Kind::Value)) {
            values.insert(values.end(), fact.values.begin(), fact.values.end());
        }
    }
}

}  // namespace

Fact::Fact(const char* literal) : Fact(Message(literal)) {}

Fact::Fact(const Message& phrase) : kind(Kind::Phrase), words(std::make_shared<Message>(phrase)) {}

std::string Fact::text() const {
    constexpr std::size_t most_quoted = 20;
    if (kind == Kind::Phrase) return words->text();
    if (kind != Kind::QuotedList) return list_in_words(values);
    std::vector<std::string> quoted;
    quoted.reserve(values.size());
    for (const std::string& name : values) quoted.push_back('`' + name + '`');
    return list_in_words(quoted, most_quoted);
}

std::string Message::text() const {
    if (facts.empty()) return pattern;
    fmt::dynamic_format_arg_store<fmt::format_context> worded;
    for (const Fact& fact : facts) worded.push_back(fact.text());
    return fmt::vformat(pattern, worded);
}

std::vector<std::string> Message::subjects() const {
    std::vector<std::string> values;
    gather(*this, false, values);
    return values;
}

std::vector<std::string> Message::listed() const {
    std::vector<std::string> values;
    gather(*this, true, values);
    return values;
}

Hash Message::hash() const {
    Hash result = hash_of(pattern);
    for (const Fact& fact : facts) {
        for (const std::string& value : fact.values) result = hash_of(value, result);
        result = combine(result, fact.words ? fact.words->hash() : 0);
    }
    return result;
}

}  // namespace shaderpack
