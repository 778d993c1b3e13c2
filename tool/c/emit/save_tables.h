// Writes the tables that yc_save and yc_load follow; <yieldc/detail/tables.h> shows some. They
// stand at the end of the file, where every type is complete and every YC_SAVE_TYPE is known.
#pragma once

#include "c/emit/subject.h"

namespace yieldc {

class SaveTables {
public:
    SaveTables(const Program &program, const Plans &plans, Symbols &symbols);

    // The macros that the forms look for, and the edits of yc_archive_bind.
    void writePreamble(Writer &out) const;
    // What must be declared before the file-scope declaration at each token.
    [[nodiscard]] std::multimap<Index, std::string> declarations() const;
    void writeTables(Writer &out);

private:
    const Program &program_;
    const Plans &plans_;
    Symbols &symbols_;
    Names names_;
    std::vector<std::string> binders_; // for each of the typed bindings
};

// What a header tells other files. A lowered one has the table itself.
void writeSavingTraits(Writer &out, const Subject &subject);

} // namespace yieldc
