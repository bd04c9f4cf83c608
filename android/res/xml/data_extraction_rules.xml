<?xml version="1.0" encoding="utf-8"?>
<!-- From Android 12: the same files as in backup_rules.xml. -->
<data-extraction-rules>
    <cloud-backup>
        <include domain="file" path="saves/netapp.sqlite" />
        <include domain="file" path="saves/netapp.sqlite-wal" />
    </cloud-backup>
    <device-transfer>
        <include domain="file" path="saves/netapp.sqlite" />
        <include domain="file" path="saves/netapp.sqlite-wal" />
    </device-transfer>
</data-extraction-rules>
