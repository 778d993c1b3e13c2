#include "cxx/read/file.h"

namespace yieldc::cxx {

using namespace clang;

void File::errorInOriginal(SourceLocation location, std::string message) const {
    SourceManager &sources = ast.getSourceManager();
    const PresumedLoc place = sources.getPresumedLoc(sources.getFileLoc(location));
    const OptionalFileEntryRef original =
        sources.getFileManager().getOptionalFileRef(place.getFilename());
    if (original && original != sources.getFileEntryRefForID(place.getFileID())) {
        location = sources.translateLineCol(sources.getOrCreateFileID(*original, SrcMgr::C_User),
                                            place.getLine(), 1);
        const StringRef line = sources.getCharacterData(location);
        location =
            location.getLocWithOffset(static_cast<int>(line.size() - line.ltrim(" \t").size()));
    }
    error(location, std::move(message));
}

} // namespace yieldc::cxx
