"""The event log's table in the Glue catalog, for Athena."""

from aws_cdk import Aws, CfnOutput, Names
from aws_cdk import aws_glue as glue
from aws_cdk import aws_s3 as s3
from constructs import Construct

from kithly.features.events import log
from kithly.platform import bucket

TABLE = "event_log"


class EventLog(Construct):
    def __init__(self, scope: Construct, files: s3.IBucket) -> None:
        super().__init__(scope, "EventLog")
        name = Names.unique_resource_name(self, max_length=100, separator="_").lower()
        database = glue.CfnDatabase(
            self,
            "Database",
            catalog_id=Aws.ACCOUNT_ID,
            database_input=glue.CfnDatabase.DatabaseInputProperty(name=name),
        )
        glue.CfnTable(
            self,
            "Table",
            catalog_id=Aws.ACCOUNT_ID,
            database_name=database.ref,
            table_input=_table(f"s3://{files.bucket_name}/"),
        )
        CfnOutput(self, "Name", value=name, description="The Athena database of the event log")


def _table(root: str) -> glue.CfnTable.TableInputProperty:
    column, day = glue.CfnTable.ColumnProperty, f"projection.{log.PARTITION}"
    return glue.CfnTable.TableInputProperty(
        name=TABLE,
        description="Every delivery of an event. Select distinct rows to count each once.",
        table_type="EXTERNAL_TABLE",
        partition_keys=[column(name=log.PARTITION, type="string")],
        # Athena works out the partitions, so no crawler has to add each day's.
        parameters={
            "classification": "json",
            "projection.enabled": "true",
            f"{day}.type": "date",
            f"{day}.format": "yyyy-MM-dd",
            f"{day}.range": f"NOW-{log.KEPT_DAYS}DAYS,NOW",
            "storage.location.template": root + log.folder(f"${{{log.PARTITION}}}"),
        },
        storage_descriptor=glue.CfnTable.StorageDescriptorProperty(
            columns=[column(name=name, type=kind) for name, kind in log.COLUMNS.items()],
            location=root + bucket.EVENTS,
            input_format="org.apache.hadoop.mapred.TextInputFormat",
            output_format="org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
            serde_info=glue.CfnTable.SerdeInfoProperty(
                serialization_library="org.openx.data.jsonserde.JsonSerDe"
            ),
        ),
    )
