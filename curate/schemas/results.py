"""What models said, and how they did."""

import pandera.polars as pa


class Predictions(pa.DataFrameModel):
    """A row for each model and item that it answered."""

    model: str = pa.Field(description="Defaults to the file's name.")
    id: str = pa.Field(description="The id of an item, or of a case for its three reasoning items.")
    reply: str = pa.Field(description="The model's raw text.")
    item_hash: str = pa.Field(description="Ties the reply to its question.", nullable=True)


class Results(pa.DataFrameModel):
    """A row for each model and item that it was run on."""

    model: str = pa.Field(description="The model's name.")
    id: str = pa.Field(description="The item's id.")
    score: float = pa.Field(description="How well the model did.", ge=0, le=1)
    task: str = pa.Field(description="Items are selected within each task.", nullable=True)
    prediction: str = pa.Field(description="The answer that the model gave.", nullable=True)
