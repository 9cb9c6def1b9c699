<?xml version="1.0"?>
<!DOCTYPE source_file SYSTEM "apf.dtd">
<source_file URI="d1.sgm" TYPE="text">
<document DOCID="d1">
<entity ID="E0"><entity_type GENERIC="FALSE">PER</entity_type>
  <entity_mention ID="E0-1" TYPE="NAME">
    <extent><charseq><start>5</start><end>11</end></charseq></extent>
    <head><charseq><start>5</start><end>11</end></charseq></head>
  </entity_mention>
</entity>
<entity ID="E1"><entity_type GENERIC="FALSE">ORG</entity_type>
  <entity_mention ID="E1-1" TYPE="NAME">
    <extent><charseq><start>23</start><end>29</end></charseq></extent>
    <head><charseq><start>23</start><end>29</end></charseq></head>
  </entity_mention>
</entity>
<entity ID="E2"><entity_type GENERIC="FALSE">LOC</entity_type>
  <entity_mention ID="E2-1" TYPE="NAME">
    <extent><charseq><start>32</start><end>39</end></charseq></extent>
    <head><charseq><start>36</start><end>39</end></charseq></head>
  </entity_mention>
</entity>
<relation ID="R0" TYPE="ROLE" SUBTYPE="FOUNDER" CLASS="EXPLICIT">
  <rel_entity_arg ENTITYID="E1" ARGNUM="2"/>
  <rel_entity_arg ENTITYID="E0" ARGNUM="1"/>
  <relation_mentions><relation_mention ID="R0-1">
    <rel_mention_arg MENTIONID="E1-1" ARGNUM="2"/>
    <rel_mention_arg MENTIONID="E0-1" ARGNUM="1"/>
  </relation_mention></relation_mentions>
</relation>
<relation ID="R1" TYPE="AT" SUBTYPE="BASED-IN" CLASS="EXPLICIT">
  <rel_entity_arg ENTITYID="E2" ARGNUM="2"/>
  <rel_entity_arg ENTITYID="E1" ARGNUM="1"/>
  <relation_mentions><relation_mention ID="R1-1">
    <rel_mention_arg MENTIONID="E2-1" ARGNUM="2"/>
    <rel_mention_arg MENTIONID="E1-1" ARGNUM="1"/>
  </relation_mention></relation_mentions>
</relation>
</document>
</source_file>
