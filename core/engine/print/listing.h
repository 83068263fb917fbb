#pragma once

#include "core/engine/print/constant_texts.h"
#include "core/engine/record/lineage.h"
#include "core/engine/record/snapshot.h"
#include "core/model/listing.h"

namespace passlens {

Listing listingOf(const Snapshot& snapshot, const Lineage& lineage, ConstantTexts& constants);

/// Of a snapshot with a transcript.
Listing textListingOf(const Snapshot& snapshot, const Lineage& lineage);

} // namespace passlens
