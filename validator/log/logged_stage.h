#pragma once

#include <optional>
#include <vector>

#include "compiler/frontend.h"
#include "compiler/syntax/printer.h"
#include "validator/log/player_log.h"

namespace shaderpack {

/// The program that the loader compiled under a logged name, and how; null if the set has none.
std::pair<const Program*, Patch> find_logged_program(const LoggedFailure& failure,
                                                     const Configuration& configuration,
                                                     const ProgramSet& set);

/// Whether it is that program under some settings.
bool may_be_logged(const LoggedFailure& failure, const Program& program);

/// One stage with its lines as the player's driver counted them. Iris prints a stage anew, with
/// code of its own above the pack's, so those numbers are near ours but need not be equal.
class LoggedStage {
public:
    /// Each stage that a failure may be about. The frontend and the configuration must outlive
    /// them.
    static std::vector<LoggedStage> of(const LoggedFailure& failure,
                                       const Configuration& configuration, const ProgramSet& set,
                                       Frontend& frontend);

    /// How many lines after an error the nearest use of the author's line is, negative if before;
    /// empty if the stage lacks that line.
    std::optional<std::ptrdiff_t> offset(const DriverMessage& error, const Place& place) const;

    struct Placing {
        Site site;
        /// The code there has the name that the driver quotes, and no other is as likely.
        bool is_certain = false;
        int doubt = 0;  ///< Less is better.
    };
    /// The least doubt of a placing that only the line's number speaks for.
    static constexpr int nameless_doubt = 1'000'000;
    /// For each of a failure's errors. All are taken to be off by the same number of lines.
    std::vector<Placing> place(std::span<const DriverMessage> errors) const;

    StageTree tree;
    const Program* program;
    const SourceMap* sources;

private:
    struct Sighted {
        std::ptrdiff_t line;
        Site site;
    };

    LoggedStage(StageTree lowered, const Program& owner, const SourceMap& map);
    std::vector<Sighted> suspects_for(const DriverMessage& error) const;
    const Token* written_at(Site site) const;

    std::vector<PrintedLine> lines_;
};

/// The rule that a driver's words amount to, if they say.
std::optional<Rule> rule_for(const DriverMessage& error);

}  // namespace shaderpack
