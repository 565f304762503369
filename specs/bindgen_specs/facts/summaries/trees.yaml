# These summaries are model-written, and their category is model-labelled.
category: trees
summaries:
  BoostedTreesAggregateStats: Sums the gradients and Hessians of a batch by tree node, feature dimension and bucket.
  BoostedTreesBucketize: Replaces the values of each float feature with bucket numbers, by that feature's boundaries.
  BoostedTreesCalculateBestFeatureSplit: Finds each node's most gainful split on one feature, which may have several dimensions.
  BoostedTreesCalculateBestFeatureSplitV2: Finds each node's most gainful split across a list of features.
  BoostedTreesCalculateBestGainsPerFeature: Finds, separately for each feature, the most gainful threshold at each node.
  BoostedTreesCenterBias: Moves an ensemble's starting prediction toward the data's mean, and tells whether to go on.
  BoostedTreesCreateEnsemble: Loads a serialized ensemble of trees into a new resource, with a version stamp.
  BoostedTreesCreateQuantileStreamResource: Sets up the streams that estimate each feature's quantiles, within an error bound.
  BoostedTreesDeserializeEnsemble: Replaces the trees and the version stamp of an existing ensemble with serialized ones.
  BoostedTreesEnsembleResourceHandleOp: Makes the handle by which other ops reach an ensemble of trees.
  BoostedTreesExampleDebugOutputs: Traces each example's path through an ensemble, with the features used and the logits on the way.
  BoostedTreesFlushQuantileSummaries: Takes the weighted summary out of each quantile stream, and resets the streams.
  BoostedTreesGetEnsembleStates: Tells an ensemble's version stamp, its counts of trees and layers, and the nodes of its last layer.
  BoostedTreesMakeQuantileSummaries: Condenses a batch of weighted feature values into a quantile summary for each feature.
  BoostedTreesMakeStatsSummary: Sums the gradients and Hessians of a batch by feature, tree node and bucket.
  BoostedTreesPredict: Sums the leaves that each example reaches in an ensemble, giving its logits.
  BoostedTreesQuantileStreamResourceAddSummaries: Merges a batch's summaries into the running quantile stream of each feature.
  BoostedTreesQuantileStreamResourceDeserialize: Restores saved bucket boundaries into a set of quantile streams.
  BoostedTreesQuantileStreamResourceFlush: Turns what the quantile streams have seen into bucket boundaries.
  BoostedTreesQuantileStreamResourceGetBucketBoundaries: Reads the bucket boundaries that the quantile streams last produced, one vector for each feature.
  BoostedTreesQuantileStreamResourceHandleOp: Makes the handle by which other ops reach a set of quantile streams.
  BoostedTreesSerializeEnsemble: Writes an ensemble's trees into a string, and gives its version stamp.
  BoostedTreesSparseAggregateStats: Sums gradients and Hessians by node, dimension and bucket for a sparse feature, as a sparse tensor.
  BoostedTreesSparseCalculateBestFeatureSplit: Finds each node's most gainful split from sparse statistics, with a side for missing values.
  BoostedTreesTrainingPredict: Gives the change in each example's logits since a cached tree and node, and the new position.
  BoostedTreesUpdateEnsemble: Grows the newest tree by a layer from the best candidate splits, or starts another tree.
  BoostedTreesUpdateEnsembleV2: Grows the newest tree by a layer, allowing several logits, feature dimensions and equality splits.
  IsBoostedTreesEnsembleInitialized: Tells whether the ensemble of trees behind a handle exists yet.
  IsBoostedTreesQuantileStreamResourceInitialized: Tells whether the quantile streams behind a handle exist yet.
