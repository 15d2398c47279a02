#pragma once

#include <map>
#include <set>

#include "validator/pack_check.h"

namespace shaderpack {

/// Fits a rule's fix to the whole pack. Its lines end as their files' do. One that renames a
/// declaration gets an edit for each use of the name, in every branch, or is withdrawn if some
/// stage has the new name already. One that would edit a file outside the pack is withdrawn.
void complete_fix(Fix& fix, const Pack& pack);

/// Adds the edits of `more` that `fix` lacks. If any overlaps, this adds none and returns false.
bool join_fix(Fix& fix, const Fix& more);

/// A file's path, or that of the file that it links to.
const std::string& real_name(const PackFiles& files, const std::string& path);

/// `files` after the fix, which must have been made for them.
PackFiles with_fix(PackFiles files, const Fix& fix);

/// Tries fixes on a pack in memory, under the request's settings, the defaults and every profile.
/// An option that a fix brings into the menu is tried too.
class FixTrial {
public:
    FixTrial(PackFiles files, Request request, CheckHooks hooks);

    const PackFiles& files() const { return now_.files; }
    /// Those that the request shows, with their fixes.
    const std::vector<Finding>& findings() const { return now_.findings; }

    /// Why the fixes of these findings must not be made together: one would add an error, or leave
    /// its finding as it is. Empty if they may.
    std::string objection_to(std::span<const Finding* const> mended);
    /// Goes on with the pack as those fixes leave it.
    void accept(std::span<const Finding* const> mended);

private:
    /// An option that the menu offers.
    struct Offer {
        std::string file;
        std::vector<std::string> far_values;  ///< The ends of its list, other than its default.
    };

    struct Version {
        PackFiles files;
        std::vector<Finding> findings;
        /// Of every finding, and of the errors with their words. See `sightings_of`.
        std::multiset<Hash> sightings;
        std::multimap<Hash, std::string> errors;
        std::set<std::string> sources;  ///< The paths of the files that some program reads.
        std::map<std::string, Offer> offers;
    };

    Version examine(PackFiles files) const;
    /// An error that players could choose only after the fix. Empty if none is found.
    std::string error_of_new_option(const Version& next) const;
    const Version& after(const Fix& fix);

    std::vector<Request> requests_;
    CheckHooks hooks_;
    Version now_;
    std::pair<Hash, Version> latest_;  ///< By the key of the fix that led to it.
    std::map<Hash, std::string> objections_;
};

}  // namespace shaderpack
