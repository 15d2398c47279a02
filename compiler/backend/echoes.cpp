#include "compiler/backend/echoes.h"

#include <algorithm>

#include "compiler/backend/error_site.h"

namespace shaderpack {

bool Echoes::add(const Diagnostic& diagnostic, Site site) {
    const TokenRange statement = statement_around(*tree_.items[site.item].syntax, site.token);
    const bool echoes = is_echo(diagnostic, site, statement);
    spoil(diagnostic, site, statement);
    return echoes;
}

bool Echoes::is_echo(const Diagnostic& diagnostic, Site site, TokenRange statement) const {
    if (spoilt_items_.contains(site.item)) return true;
    // An undeclared name is wrong whatever the types.
    if (diagnostic.rule == Rule::UndeclaredName) return false;
    const Declaration& declaration = *tree_.items[site.item].syntax;
    // glslang declares such a name itself, and the author's later declaration then meets that one.
    if (diagnostic.rule == Rule::Redefinition &&
        undeclared_names_.contains(declaration.tokens[site.token]))
        return true;
    return failed_statements_.contains({site.item, statement.begin}) ||
           std::ranges::any_of(declaration.names_in(statement), [&](const Name& name) {
               return name.is_use() && spoilt_names_.contains(declaration.tokens[name.token]);
           });
}

void Echoes::spoil(const Diagnostic& diagnostic, Site site, TokenRange statement) {
    const Declaration& declaration = *tree_.items[site.item].syntax;
    const Symbol subject = declaration.tokens[site.token];
    failed_statements_.insert({site.item, statement.begin});
    if (diagnostic.rule == Rule::UndeclaredName) {
        undeclared_names_.insert(subject);
        spoilt_names_.insert(subject);
    } else if (diagnostic.rule == Rule::Redefinition) {
        spoilt_names_.insert(subject);
        if (declaration.function == subject) spoilt_items_.insert(site.item);
    }
    for (const Name& name : declaration.names_in(statement)) {
        if (name.role == Name::Role::DeclaresVariable &&
            initializer_is_visible(declaration.node(name.owner), declaration.node(name.declarator)))
            spoilt_names_.insert(declaration.tokens[name.token]);
    }
}

}  // namespace shaderpack
